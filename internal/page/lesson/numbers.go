package lesson

import (
	"slices"
	"strings"
	"unicode"
)

// numbered are the words that a number names one of, rather than counts: products, and the parts of a course.
//
//nolint:misspell // HDInsight is a product.
var numbered = strings.Fields(`hadoop yarn hdfs mapreduce spark hive tez flink hbase impala oozie pig kafka trino presto
	ambari java jdk scala python kubernetes cdh cdp hdp emr dataproc hdinsight
	version release lesson step page slide chapter section exercise lab`)

// The words that make the number before them an amount.
var (
	measures = strings.Fields("% percent mb gb tb mib gib tib ms s sec second min minute h hour times vcore core")
	counted  = strings.Fields("container task executor app job node am queue user round more less fewer")
)

// typedAmounts finds the numbers that a text claims, without the figures that a run fills in and without names such
// as "Spark 3.3".
func typedAmounts(prose []Span) []string {
	var text strings.Builder
	for _, span := range prose {
		if span.Kind == Figure || span.Kind == Literal {
			text.WriteString(" ; ")
		} else {
			text.WriteString(span.Text)
		}
	}
	var amounts []string
	words := strings.Fields(text.String())
	for i, word := range words {
		if !namesSomething(words, i) {
			amounts = append(amounts, numbersIn(word)...)
		}
	}
	return amounts
}

// namesSomething reports whether a word is a version, or another number that is part of a name.
func namesSomething(words []string, i int) bool {
	word := strings.Trim(words[i], `()"“”'.,;:!?+`)
	word = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
	hasOwnUnit := strings.Trim(word, "0123456789.x") != ""
	endsPhrase := strings.ContainsAny(words[i][len(words[i])-1:], ".,;:!?)")
	switch {
	case hasOwnUnit, !endsPhrase && i+1 < len(words) && isMeasure(word, words[i+1]):
		return false
	case strings.Count(word, ".") > 1, strings.HasSuffix(word, ".x"):
		return true
	case i == 0:
		return false
	}
	before := strings.ToLower(strings.TrimLeft(words[i-1], `("“`))
	if i > 1 && slices.Contains([]string{"and", "or", "to"}, before) {
		// As in "Spark 3.3 and 3.4".
		return len(numbersIn(words[i-2])) > 0 && namesSomething(words, i-2)
	}
	return isAmong(numbered, before)
}

// isMeasure reports whether the next word is a number's unit. Only whole things are counted, so "Spark 3.3 jobs" is none.
func isMeasure(number, next string) bool {
	next = strings.ToLower(strings.TrimRight(next, `)"”.,;:!?`))
	return isAmong(measures, next) || !strings.Contains(number, ".") && isAmong(counted, next)
}

func isAmong(singulars []string, word string) bool {
	return slices.Contains(singulars, word) || slices.Contains(singulars, strings.TrimSuffix(word, "s"))
}

// numbersIn finds the words that start with a digit, without their units. So app3 and YARN-3885 hold none.
func numbersIn(text string) []string {
	var numbers []string
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r) }
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !inWord(r) }) {
		word = strings.TrimPrefix(word, "-")
		if word != "" && unicode.IsDigit(rune(word[0])) {
			numbers = append(numbers, strings.TrimRightFunc(word, func(r rune) bool { return !unicode.IsDigit(r) }))
		}
	}
	return numbers
}
