package export

import (
	_ "embed" // The parts of the class that are the same for every scenario are files.
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Each part is a list of imports, an empty line, and members of the class.
var (
	//go:embed mockrm/driver.java.txt
	driverPart string
	//go:embed mockrm/capacity.java.txt
	capacityPart string
	//go:embed mockrm/fair.java.txt
	fairPart string
)

// MockRMSteps is how many steps of a run a test on MockRM plays at most.
const MockRMSteps = 1200

// Java allows a method 64 kB of code, and a string constant 64 kB of text.
const (
	mostSetUpLines = 1000
	mostChecks     = 600
	mostFileLines  = 4000
	longestPiece   = 4000
)

// class is a test class on MockRM being written.
type class struct {
	method
	run *report.Report
	// files are the queue files: the first, and then the events'.
	files []string
}

func newClass(s *scenario.Scenario, run *report.Report) *class {
	// A run reports the settings that cannot be read.
	settings := conf.New(s, &problem.List{})
	return &class{method: method{Scenario: settings.CountedScenario(), conf: settings}, run: run}
}

// CheckMockRMSize refuses a scenario whose test Java would not compile. It needs no run.
func CheckMockRMSize(s *scenario.Scenario) error {
	const tooLarge = "the scenario is too large for a JUnit test: its %s take %d lines of Java, and the limit is %d"
	c := newClass(s, &report.Report{})
	c.setUp()
	if lines := strings.Count(c.out.String(), "\n"); lines > mostSetUpLines {
		return fmt.Errorf(tooLarge, "settings, nodes, apps and events", lines, mostSetUpLines)
	}
	if lines := strings.Count(c.fileConstants(), "\n"); lines > mostFileLines {
		return fmt.Errorf(tooLarge, "queue files", lines, mostFileLines)
	}
	return nil
}

// MockRM writes a scenario of either scheduler as a JUnit class that plays it on Hadoop's MockRM, and asserts what
// happened in a run of it. If MockRM cannot express the scenario, the test is marked to be ignored, with the reason.
func MockRM(s *scenario.Scenario, run *report.Report) string {
	c := newClass(s, run)
	c.setUp()
	c.assertions()

	schedulerPart := capacityPart
	if s.Source == scenario.Allocations {
		schedulerPart = fairPart
	}
	driverImports, driver, _ := strings.Cut(driverPart, "\n\n")
	schedulerImports, scheduler, _ := strings.Cut(schedulerPart, "\n\n")
	imports := strings.Split(driverImports+"\n"+schedulerImports, "\n")
	slices.Sort(imports)

	var out strings.Builder
	out.WriteString("package org.apache.hadoop.yarn.server.resourcemanager;\n\nimport static org.junit.Assert.assertEquals;\n\n")
	out.WriteString(strings.Join(imports, "\n"))
	fmt.Fprintf(&out, "\n\n/** Written by yarnlab for the tests of hadoop-yarn-server-resourcemanager %s. */\n", setting.Reference)
	fmt.Fprintf(&out, "public class TestYarnlabScenario {\n%s\n%s", c.constants(), c.fileConstants())
	if obstacle := c.obstacle(); obstacle != "" {
		fmt.Fprintf(&out, "  @org.junit.Ignore(%s)\n", javaString(obstacle))
	}
	fmt.Fprintf(&out, "  @Test\n  public void %s() throws Exception {\n%s  }\n\n", methodName(s.Title), c.out.String())
	fmt.Fprintf(&out, "%s\n%s}\n", driver, scheduler)
	return out.String()
}

func (c *class) constants() string {
	var heartbeatMs int64
	if c.run.Pace == report.HeartbeatPace {
		heartbeatMs = c.conf.Get(setting.NodeHeartbeatInterval).Int()
	}
	return fmt.Sprintf(`  private static final long STEP_MS = %s;
  /** With 0, heartbeats repeat within a step until nothing more fits. */
  private static final long HEARTBEAT_MS = %s;
  private static final long ALLOCATE_MS = %s;
  private static final int NODES = %d;
  /** The resources besides memory and vcores. */
  private static final String RESOURCE_TYPES = %s;
`, javaLong(c.run.IntervalMs), javaLong(heartbeatMs), javaLong(c.conf.Get(setting.AllocateInterval).Int()), len(c.allNodes()),
		javaString(furtherNames(c.conf.Types())))
}

// addFile returns the name of the constant that holds a queue file.
func (c *class) addFile(file *scenario.QueueFile) string {
	c.files = append(c.files, AsUTF8(strings.TrimSpace(file.XML.Value)))
	return fileName(len(c.files) - 1)
}

func fileName(index int) string {
	if index == 0 {
		return "QUEUES"
	}
	return fmt.Sprintf("QUEUES_%d", index+1)
}

func (c *class) fileConstants() string {
	var out strings.Builder
	for i, file := range c.files {
		var pieces []string
		for line := range strings.Lines(file) {
			for piece := range slices.Chunk([]rune(line), longestPiece) {
				pieces = append(pieces, javaString(string(piece)))
			}
		}
		fmt.Fprintf(&out, "  private static final String %s = String.join(\"\",\n      %s);\n\n", fileName(i), strings.Join(pieces, ",\n      "))
	}
	return out.String()
}
