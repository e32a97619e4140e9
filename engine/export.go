package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/export"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Format is a form in which a scenario can be written out.
type Format string

// The formats.
const (
	// FormatYAML is the scenario itself.
	FormatYAML Format = "yaml"
	// FormatXML is capacity-scheduler.xml, with the properties that conf overrides, or fair-scheduler.xml.
	FormatXML Format = "xml"
	// FormatSite is yarn-site.xml with the rest of conf, or only those properties if the scenario holds no such file.
	FormatSite Format = "yarn-site"
	// FormatJUnit is a test for Hadoop's own build. For a matrix or a mock it is a method, which imports again to the
	// same scenario. For a scheduler's XML it is the class TestYarnlabScenario, which plays the scenario on MockRM.
	// Where Hadoop's harness cannot express the scenario, the test carries an @Ignore with the reason.
	FormatJUnit Format = "junit"
)

// Formats lists the formats that suit the scenario's source.
func (s *Scenario) Formats() []Format {
	if s.isStateOfTest() {
		return []Format{FormatYAML, FormatJUnit}
	}
	return []Format{FormatYAML, FormatXML, FormatSite, FormatJUnit}
}

func (s *Scenario) isStateOfTest() bool {
	return s.model.Source == scenario.QData || s.model.Source == scenario.Mock
}

// Export writes the scenario in one of its Formats.
func (s *Scenario) Export(format Format) (string, error) {
	switch {
	case !slices.Contains(s.Formats(), format):
		var names []string
		for _, f := range s.Formats() {
			names = append(names, string(f))
		}
		return "", fmt.Errorf("a scenario with %s cannot be written as %q; its formats are %s",
			s.model.Source, format, strings.Join(names, ", "))
	case format == FormatXML:
		return export.AsUTF8(export.QueueFile(s.model, scenario.ReadText(s.source))), nil
	case format == FormatSite:
		return export.AsUTF8(export.Site(s.model, scenario.ReadText(s.source))), nil
	case format == FormatJUnit && s.isStateOfTest():
		return export.JUnit(s.model, s.warningsOfRun())
	case format == FormatJUnit:
		return s.testOnMockRM()
	}
	return export.YAML(s.Text())
}

// testOnMockRM plays as many steps as a test holds, and writes the test that asserts them.
func (s *Scenario) testOnMockRM() (string, error) {
	if err := export.CheckMockRMSize(s.model); err != nil {
		return "", err
	}
	simulation, err := Start(s, Options{})
	for steps := 0; err == nil && !simulation.Done() && steps < export.MockRMSteps; steps++ {
		_, err = simulation.Step()
	}
	if err != nil {
		return "", err
	}
	return export.MockRM(s.model, simulation.Report()), nil
}

// warningsOfRun returns what a run warns of, or nothing if the run is refused.
func (s *Scenario) warningsOfRun() []*report.Problem {
	r, err := Run(context.Background(), s, Options{})
	if err != nil {
		return nil
	}
	return r.Warnings
}
