package alloc

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Older releases read an amount loosely. So each function here turns the text into the plain spelling of what such a
// release makes of it, and parseLimit reads that.

// readLimit reads an amount in the spellings that the release takes.
func (r *reader) readLimit(e *xmltree.Element, text string, omitted resource.Amount) (Limit, error) {
	hasNames := strings.Contains(text, "=")
	if hasNames && r.hadoop.Has(setting.FairNamedResources) {
		return r.readNamedLimit(e, text, omitted)
	}
	plain := strings.ToLower(text)
	if !r.hadoop.Has(setting.FairNoNegativeResources) && minusSign.MatchString(plain) {
		plain = minusSign.ReplaceAllString(plain, " $1")
		r.warn(report.Surprise, e, "%s overlooks the minus sign in <%s>", r.hadoop.Without(setting.FairNoNegativeResources), e.Name)
	}
	if r.hadoop.Has(setting.FairStrictResources) && !hasNames {
		return parseLimit(plain, omitted)
	}
	found, err := findAmount(plain)
	switch {
	case err != nil && hasNames:
		return Limit{}, fmt.Errorf("%s does not know resources by name; %w", r.hadoop.Without(setting.FairNamedResources), err)
	case err != nil:
		return Limit{}, err
	}
	limit, err := parseLimit(found, omitted)
	if err == nil && !readsAs(plain, limit, omitted) {
		r.warn(report.Surprise, e, "%s reads %s as %s", r.hadoop.Without(setting.FairStrictResources), phrase.Quote(text), found)
	}
	return limit, err
}

// readsAs reports whether later releases read the text as the same limit.
func readsAs(text string, limit Limit, omitted resource.Amount) bool {
	later, err := parseLimit(text, omitted)
	const large = 1 << 30
	cluster := resource.Of(large, large)
	return err == nil && later.On(cluster) == limit.On(cluster)
}

var (
	minusSign = regexp.MustCompile(`-(\d)`)
	// figure is a number, and what may be its unit.
	figure = regexp.MustCompile(`^(-?\d+(?:\.\d*)?)\s*(%?)\s*`)

	errOlderSpelling = errors.New(`write it as "1024 mb, 2 vcores", "50%" or "50% memory, 25% cpu"`)
)

// findAmount picks out the first figure of each unit, and passes over all other text, as Hadoop did before YARN-7291.
func findAmount(text string) (string, error) {
	percent := ""
	units := []string{"mb", "vcores"}
	if strings.Contains(text, "%") {
		percent = "%"
		units = []string{"memory", "cpu"}
		if len(split(text, ",")) == 1 {
			units = []string{""}
		}
	}
	var parts []string
	for _, unit := range units {
		number, ok := findFigure(text, percent, unit)
		if !ok {
			return "", errOlderSpelling
		}
		parts = append(parts, trim(number+percent+" "+unit))
	}
	return strings.Join(parts, ", "), nil
}

// findFigure returns the first number that stands before the unit, with a percent sign between them if one is given.
func findFigure(text, percent, unit string) (number string, ok bool) {
	for start := 0; start < len(text); start++ {
		match := figure.FindStringSubmatch(text[start:])
		if match == nil {
			continue
		}
		if match[2] == percent && strings.HasPrefix(text[start+len(match[0]):], unit) {
			return match[1], true
		}
		// A later digit of the whole part would meet the same text. Those after a point may not: 1.2.3 mb is 2 MB.
		whole, _, _ := strings.Cut(match[1], ".")
		start += len(whole) - 1
	}
	return "", false
}
