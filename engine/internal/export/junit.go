package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/testbed/mock"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// method is a test method being written.
type method struct {
	*scenario.Scenario
	conf *conf.Conf
	// parsed is nil for a matrix.
	parsed *mock.Mock
	// repairing says that the directive which starts the repairs is written.
	repairing bool
	out       strings.Builder
}

func (m *method) line(format string, args ...any) { fmt.Fprintf(&m.out, "    "+format+"\n", args...) }

// direct writes a key of the scenario that Java cannot say as a comment, which the importer reads.
func (m *method) direct(key, value string) { m.line("%s %s: %s", javatest.DirectivePrefix, key, value) }

// JUnit writes a qdata or mock scenario as a method for Hadoop's class of such tests. If Hadoop's harness cannot
// express the scenario, the method is marked to be ignored, with the reason. The warnings are a run's.
func JUnit(s *scenario.Scenario, warnings []*report.Problem) (string, error) {
	// A run reports the settings that cannot be read.
	m := &method{Scenario: s, conf: conf.New(s, &problem.List{})}
	name := methodName(s.Title)
	class := "TestProportionalCapacityPreemptionPolicy"
	throws := ""
	if s.Source == scenario.Mock {
		parsed, fault := mock.Parse(s.Mock.Labels.Value, s.Mock.Nodes.Value, s.Mock.Queues.Value, s.Mock.Apps.Value, m.figureKinds()...)
		if fault != nil {
			return "", fmt.Errorf("in the mock's %s: %s", fault.Part, fault.Message)
		}
		m.parsed = parsed
		class = "a subclass of ProportionalCapacityPreemptionPolicyMockFramework"
		throws = " throws IOException"
	}
	fmt.Fprintf(&m.out, "  // For %s.\n", class)
	if obstacle := m.obstacle(warnings); obstacle != "" {
		fmt.Fprintf(&m.out, "  @org.junit.Ignore(%s)\n", javaString(obstacle))
	}
	fmt.Fprintf(&m.out, "  @Test\n  public void %s()%s {\n", name, throws)
	if s.Title != name {
		m.direct("title", yamlString(s.Title))
	}
	m.directives()
	m.configure()
	if s.Source == scenario.QData {
		m.matrix()
		m.repairMatrix()
	} else {
		m.mock()
		m.repairMock()
	}
	m.line("policy.editSchedule();")
	m.expectations()
	return m.out.String() + "  }\n", nil
}

// figureKinds are the resources that follow memory:vcores in a size.
func (m *method) figureKinds() []resource.Kind {
	return scenario.FigureKinds(m.conf.Site(setting.ResourceTypes).Value)
}

// figures writes a size as memory:vcores, and any further resources after those.
func (m *method) figures(a resource.Amount) string {
	text := fmt.Sprintf("%d:%d", a.Memory, a.VCores)
	if a.Resources.IsZero() {
		return text
	}
	for _, kind := range m.figureKinds() {
		text += fmt.Sprintf(":%d", a.Get(kind))
	}
	return text
}

// methodName joins the words of a title in camel case. It keeps only ASCII, which any compiler reads.
func methodName(title string) string {
	const longEnough = 80
	isSeparator := func(c rune) bool { return c > unicode.MaxASCII || (!unicode.IsLetter(c) && !unicode.IsDigit(c)) }
	name := ""
	for word := range strings.FieldsFuncSeq(title, isSeparator) {
		if len(name) < longEnough {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	if name == "" {
		name = "Scenario"
	}
	return "test" + strings.TrimPrefix(name, "Test")
}

func (m *method) directives() {
	if m.About != "" {
		m.direct("about", yamlString(m.About))
	}
	var patches, events []string
	for _, p := range m.Patches {
		patches = append(patches, fmt.Sprintf("%s: %t", p.Name, p.On))
	}
	if patches != nil {
		m.direct("patches", "{"+strings.Join(patches, ", ")+"}")
	}
	for _, e := range m.Events {
		var conf []string
		for _, p := range e.Conf {
			conf = append(conf, yamlString(p.Key)+": "+yamlString(p.Value))
		}
		events = append(events, fmt.Sprintf("{at: %s, conf: {%s}}", phrase.ShortTime(e.AtMs), strings.Join(conf, ", ")))
	}
	if events != nil {
		m.direct("events", "["+strings.Join(events, ", ")+"]")
	}
	if m.UntilMs > 0 {
		m.direct("until", phrase.ShortTime(m.UntilMs))
	}
}

// configure writes the properties. The harness has defaults of its own, so production's are written out too.
func (m *method) configure() {
	if !m.TestDefaults {
		for _, p := range setting.All() {
			written := slices.ContainsFunc(m.Conf, func(own scenario.Property) bool { return own.Key == p.Key })
			differsInTests := p.TestDefault != "" && p.TestDefault != p.Default
			if differsInTests && !written {
				m.set(p.Key, p.Default)
			}
		}
		m.direct("defaults", "production")
	}
	for _, p := range m.Conf {
		m.set(p.Key, p.Value)
	}
}

// set writes a property in the way that the harness takes notice of.
func (m *method) set(key, value string) {
	name := javaString(key)
	if constant, ok := javatest.ConstantFor(key); ok {
		name = "CapacitySchedulerConfiguration." + constant
	}
	dominant := key == setting.ResourceCalculator.Key && value == setting.DominantCalculator
	switch {
	case dominant && m.Source == scenario.QData:
		m.line("when(mCS.getResourceCalculator()).thenReturn(new DominantResourceCalculator());")
	case dominant:
		m.line("resourceCalculator = new DominantResourceCalculator();")
		m.line("when(cs.getResourceCalculator()).thenReturn(resourceCalculator);")
	case key == setting.MaximumAMPercent.Key && m.Source == scenario.QData && isFraction(value):
		number, _ := strconv.ParseFloat(value, 64)
		m.line("setAMResourcePercent = %sf;", strconv.FormatFloat(number, 'f', -1, 64))
	default:
		m.line("conf.set(%s, %s);", name, javaString(value))
	}
}

// yamlString quotes text for a directive. "@@" is escaped, since it could read as the start of a patch's hunk.
func yamlString(text string) string { return strings.ReplaceAll(yamltree.Quote(text), "@@", `@\x40`) }

// javaString quotes text in ASCII. Java reads \u escapes before anything else, so a control character is in octal.
func javaString(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == '"' || unit == '\\':
			out.WriteString(`\` + string(rune(unit)))
		case unit == '\t':
			out.WriteString(`\t`)
		case unit == '\n':
			out.WriteString(`\n`)
		case unit < ' ' || unit == '@': // "@@ -" would read as the start of a patch's hunk
			fmt.Fprintf(&out, `\%03o`, unit)
		case unit > '~':
			fmt.Fprintf(&out, `\u%04x`, unit)
		default:
			out.WriteByte(byte(unit))
		}
	}
	return `"` + out.String() + `"`
}
