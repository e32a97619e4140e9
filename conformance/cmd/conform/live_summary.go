package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/conformance/internal/live"
)

// liveSummary counts the outcomes, and prints each that is no agreement.
type liveSummary struct {
	showAnswers                          bool
	agreed, failed, unjudged, preempting int
	total                                live.Verdict
}

func (s *liveSummary) addUnjudged(name, why string) {
	s.unjudged++
	fmt.Printf("%s has no judge: %s\n", name, why)
}

func (s *liveSummary) add(ctx context.Context, result live.Result) {
	if result.Err != nil {
		s.failed++
		fmt.Printf("%s\n    %v\n", result.Name, result.Err)
		return
	}
	if s.showAnswers {
		printJSON(result.Recording)
	}
	if result.Kills() > 0 {
		s.preempting++
	}
	v := result.Judge(ctx)
	s.total.Figures += v.Figures
	for seconds, count := range v.Apart {
		s.total.Apart[seconds] += count
	}
	if len(v.Differences) == 0 {
		s.agreed++
		return
	}
	s.failed++
	fmt.Println(strings.Join(append([]string{result.Name}, v.Differences...), "\n    "))
}

// print reports whether something was compared and nothing differed.
func (s *liveSummary) print(hadoop string) bool {
	fmt.Printf("A whole ResourceManager %s, within %d s: %d figures compared, and kills in %d scenarios\n",
		hadoop, live.ToleranceMs/1000, s.total.Figures, s.preempting)
	fmt.Printf("%d agree at the same second", s.total.Apart[0])
	for seconds := 1; seconds < len(s.total.Apart); seconds++ {
		fmt.Printf(", %d within %d s", s.total.Apart[seconds], seconds)
	}
	fmt.Printf("\n%d passed, %d failed, %d without a judge\n", s.agreed, s.failed, s.unjudged)
	return s.agreed > 0 && s.failed == 0
}
