package compare

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// mostGrowth bounds the search for a cluster that is large enough, as a multiple of the smallest one tried.
const mostGrowth = 32

// HasGoals reports whether the runs were held to any goal.
func (s *Sweep) HasGoals() bool {
	return slices.ContainsFunc(s.Points, func(p Point) bool { return len(p.Goals) > 0 })
}

// MeetsGoals reports whether the run was held to goals, and met them all.
func (p Point) MeetsGoals() bool { return len(p.Goals) > 0 && p.Shortfall() == "" }

// Shortfall says why a run does not meet the goals, by the first that it misses.
func (p Point) Shortfall() string {
	if i := slices.IndexFunc(p.Goals, func(c report.Check) bool { return !c.Passed }); i >= 0 {
		return p.Goals[i].Field + " is " + p.Goals[i].Got
	}
	return p.Refused
}

// nodes is a point's value as a number of nodes, or 0.
func (p Point) nodes() int {
	n, _ := strconv.Atoi(p.Value)
	return n
}

func (s *Sweep) looksForSmallestCluster() bool {
	isSize := s.Setting == knob.Nodes || s.Setting == knob.NodeCount
	return isSize && s.HasGoals()
}

// sizesToTry orders the points by size, and gives up to count sizes that bring the search nearer to the smallest
// cluster that meets the goals. It takes it that more nodes do no harm.
func (s *Sweep) sizesToTry(openEnded bool, count int) (values []string) {
	if !s.looksForSmallestCluster() {
		return nil
	}
	sort.SliceStable(s.Points, func(i, j int) bool { return s.Points[i].nodes() < s.Points[j].nodes() })
	least, most := s.Points[0], s.Points[len(s.Points)-1]
	first := slices.IndexFunc(s.Points, Point.MeetsGoals)
	switch {
	case first < 0 && openEnded && most.Refused == "" && 2*most.nodes() <= mostGrowth*least.nodes():
		return []string{strconv.Itoa(2 * most.nodes())}
	case first == 0 && openEnded && least.nodes() > 1:
		return []string{strconv.Itoa(least.nodes() / 2)}
	case first <= 0:
		return nil
	}
	tooFew, enough := s.Points[first-1].nodes(), s.Points[first].nodes()
	parts := min(count+1, enough-tooFew)
	for i := 1; i < parts; i++ {
		values = append(values, strconv.Itoa(tooFew+(enough-tooFew)*i/parts))
	}
	return values
}

// answer words what the goals come to.
func (s *Sweep) answer() {
	if !s.HasGoals() {
		return
	}
	var met []string
	for _, p := range s.Points {
		if p.MeetsGoals() {
			met = append(met, p.Value)
		}
	}
	last := s.Points[len(s.Points)-1]
	switch {
	case len(met) == 0:
		s.Answer = fmt.Sprintf("No value tried meets the goal. With %s, %s.", last.Value, last.Shortfall())
	case s.looksForSmallestCluster():
		s.answerWithSmallest()
	case len(met) == len(s.Points):
		s.Answer = "Every value tried meets the goal."
	default:
		s.Answer = "The goal is met with " + strings.Join(met, ", ") + "."
	}
}

func (s *Sweep) answerWithSmallest() {
	first := slices.IndexFunc(s.Points, Point.MeetsGoals)
	s.Smallest = s.Points[first].Value
	size := phrase.Plural(s.Points[first].nodes(), "node")
	if first == 0 {
		s.Answer = "The smallest cluster tried, of " + size + ", meets the goal."
	} else {
		tooSmall := s.Points[first-1]
		s.Answer = fmt.Sprintf("The smallest cluster found to meet the goal has %s. With %s, %s.", size, tooSmall.Value, tooSmall.Shortfall())
	}
	for _, larger := range s.Points[first:] {
		if !larger.MeetsGoals() {
			s.Answer += fmt.Sprintf(" More is not always better here: with %s, %s.", larger.Value, larger.Shortfall())
			return
		}
	}
}
