package generate

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// mostFurther is how many resources a scenario may have besides memory and vcores.
const mostFurther = 2

// furtherNames are few, because the judge loads Hadoop anew for each list of them.
var furtherNames = [mostFurther]string{"yarn.io/gpu", "yarn.io/fpga"}

// furtherMaker adds further resources to a scenario of another family.
type furtherMaker struct {
	*Source
	Scenario
	names []string
	// perNode is how much the largest node has of each. It is 0 for a resource that is listed and that no node has.
	perNode [mostFurther]int
	// queueMaximum is what a queue's maximum-allocation allows of each further resource.
	queueMaximum int
}

// FurtherResources makes a matrix, a mock or a timeline of either scheduler that has GPUs, and at times FPGAs too.
func FurtherResources(s *Source) Scenario {
	s.further = Pick(s, 1, 1, mostFurther)
	m := &furtherMaker{Source: s, names: furtherNames[:s.further]}
	m.Scenario = Pick(s, Matrix, MockState, CapacityTimeline, CapacityTimeline, FairShares, FairPreemption)(s)
	m.Conf[setting.ResourceTypes.Key] = strings.Join(m.names, ",")
	for i, name := range m.names {
		m.perNode[i] = Pick(s, 4, 8, 2, 4, 16, 0)
		m.maybe(6, setting.ResourceMinimum.Name(name), 1, 2)
	}
	switch {
	case m.CapacityScheduler != "":
		m.addToTimeline(m.addToCapacityFile)
	case m.Allocations != "":
		m.addToTimeline(m.addToAllocations)
		m.maybe(15, setting.ResourceIncrement.Name(m.names[0]), 2, 1)
	}
	return m.Scenario
}

func (m *furtherMaker) maybe(percent int, key string, values ...any) {
	if m.Chance(percent) {
		m.Conf[key] = Pick(m.Source, values...)
	}
}

func (m *furtherMaker) addToTimeline(addToFile func(string) string) {
	m.maybe(25, setting.ResourceMaximum.Name(m.names[0]), 4, 2, 1)
	m.queueMaximum = 2
	m.addToNodes(m.Nodes[1:])
	m.Nodes[0].Resources = m.each(func(i int) int { return m.perNode[i] })
	for i := range m.Apps {
		m.addToApp(&m.Apps[i])
	}
	if m.Allocations != "" {
		m.Allocations = addToFile(m.Allocations)
	} else {
		m.CapacityScheduler = addToFile(m.CapacityScheduler)
	}
	// Only the first file may be faulty: yarnlab refuses an event's before the run, and Hadoop when it is due.
	if most, isSet := m.Conf[setting.ResourceMaximum.Name(m.names[0])].(int); isSet {
		m.queueMaximum = min(m.queueMaximum, most)
	}
	for i := range m.Events {
		event := &m.Events[i]
		m.addToNodes(event.AddNodes)
		for _, file := range []*string{&event.CapacityScheduler, &event.Allocations} {
			if *file != "" {
				*file = addToFile(*file)
			}
		}
	}
}

func (m *furtherMaker) each(count func(i int) int) map[string]int {
	counts := map[string]int{}
	for i, name := range m.names {
		if n := count(i); n > 0 {
			counts[name] = n
		}
	}
	return counts
}

func (m *furtherMaker) addToNodes(nodes []Node) {
	for i := range nodes {
		nodes[i].Resources = m.each(func(i int) int { return m.perNode[i] * Pick(m.Source, 0, 1, 2) / 2 })
	}
}

func (m *furtherMaker) addToApp(app *App) {
	ask := func(percent int) map[string]int {
		return m.each(func(i int) int {
			chance := percent / (i + 1)
			if m.perNode[i] == 0 {
				chance /= 10
			}
			if m.Chance(chance) {
				return Pick(m.Source, 1, 1, 1, 2, 3)
			}
			return 0
		})
	}
	if app.AM != nil {
		app.AM.Resources = ask(12)
	}
	for i := range app.Tasks {
		app.Tasks[i].Resources = ask(60)
	}
}

var (
	capacityAmounts = regexp.MustCompile(`\[memory=\d+,vcores=(\d+)]`)
	capacityVector  = regexp.MustCompile(`\[memory=[\d.]+%,vcores=[\d.]+w]`)
	queueAllocation = regexp.MustCompile(`maximum-allocation-mb</name><value>(\d+)`)
	fairLimit       = regexp.MustCompile(`(Resources|ResourcesDefault|Allocation)>[^<\n]+</`)
	wholeNumber     = regexp.MustCompile(`\d+`)
)

func (m *furtherMaker) addToCapacityFile(file string) string {
	// The memory-only calculator is left in a few, which Hadoop refuses.
	if !strings.Contains(file, setting.DominantCalculator) && m.Chance(96) {
		line := "<property><name>" + setting.ResourceCalculator.Key + "</name><value>" + setting.DominantCalculator + "</value></property>\n"
		file = strings.Replace(file, "</configuration>", line+"</configuration>", 1)
	}
	// A count in step with the vcores keeps children within their parents, and capacities within maximums.
	vcoresForOne := Pick(m.Source, 4, 2, 0)
	file = capacityAmounts.ReplaceAllStringFunc(file, func(vector string) string {
		if vcoresForOne == 0 {
			return vector
		}
		vcores, _ := strconv.Atoi(capacityAmounts.FindStringSubmatch(vector)[1])
		return strings.TrimSuffix(vector, "]") + m.pairs(func(i int) any { return vcores / vcoresForOne / (i + 1) }) + "]"
	})
	file = capacityVector.ReplaceAllStringFunc(file, func(vector string) string {
		return strings.TrimSuffix(vector, "]") + m.pairs(func(int) any { return Pick[any](m.Source, 2, "30%", "1w", 0) }) + "]"
	})
	if !m.Chance(50) {
		return file
	}
	return queueAllocation.ReplaceAllString(file, "maximum-allocation</name><value>memory-mb=${1},vcores=4"+m.pairs(func(int) any { return m.queueMaximum }))
}

// pairs writes ",name=value" for each further resource.
func (m *furtherMaker) pairs(value func(i int) any) (text string) {
	for i, name := range m.names {
		text += fmt.Sprintf(",%s=%v", name, value(i))
	}
	return text
}

// addToAllocations respells most limits with their further resources. It leaves the rest, in which they are left out.
func (m *furtherMaker) addToAllocations(file string) string {
	if m.Chance(50) {
		file = strings.ReplaceAll(file, ">fair<", ">drf<")
	}
	return fairLimit.ReplaceAllStringFunc(file, func(element string) string {
		start, limit, _ := strings.Cut(strings.TrimSuffix(element, "</"), ">")
		switch {
		case m.Chance(20), !m.Has(setting.FairNamedResources):
			return element
		case strings.Contains(limit, "=") && strings.Contains(limit, "%"):
			limit += m.pairs(func(int) any { return Pick(m.Source, "50%", "25%", "0%") })
		case strings.Contains(limit, "="):
			limit += m.pairs(m.drawLimit)
		case strings.HasSuffix(limit, "vcores"):
			figures := wholeNumber.FindAllString(limit, 2)
			limit = "memory-mb=" + figures[0] + ",vcores=" + figures[1] + m.pairs(m.drawLimit)
		}
		return start + ">" + limit + "</"
	})
}

func (m *furtherMaker) drawLimit(i int) any { return m.Between(0, 2*m.perNode[i]) }
