package importer_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// survives checks that text runs or is refused at a place, and that what was imported reads again by itself.
func survives(t *testing.T, text string) {
	s, err := engine.Parse(text)
	if err == nil {
		if _, again := engine.Parse(s.Text()); again != nil {
			t.Fatalf("its scenario is refused: %v\n%s", again, s.Text())
		}
		for _, format := range s.Formats() {
			_, _ = s.Export(format)
		}
		_, err = engine.Run(context.Background(), s, engine.Options{MaxWork: 20_000, MaxEntries: 2_000})
	}
	if err == nil {
		return
	}
	problem, ok := errors.AsType[*report.Problem](err)
	if !ok || problem.Line < 1 || problem.Column < 1 || problem.Line > strings.Count(text, "\n")+strings.Count(text, "\r")+1 {
		t.Fatalf("a refusal without a place in the text: %v", err)
	}
	if strings.Contains(problem.Message, "broken YAML") && !engine.IsScenario(text) {
		if imported, _ := engine.Import([]engine.File{{Text: text}}, ""); imported != nil && imported.Kind != "scenario" && !strings.Contains(text, "// yarnlab:") {
			t.Fatalf("the importer wrote %v\n%s", err, imported.YAML)
		}
	}
}

func fuzzFrom(f *testing.F, fixtures ...string) {
	for _, name := range fixtures {
		f.Add(fixture(f, name).Text)
	}
	f.Fuzz(survives)
}

func FuzzScenario(f *testing.F) {
	f.Add(`{"yarnlab": 1, "title": "\ud83d\ude00", "qdata": "9 9\n9 9\n9 9\n0 0\n0 0\n1 1\n1 1\n1 0", "patches": {"YARN-3885": false}}`)
	fuzzFrom(f, "scenario.yaml")
}

func FuzzConfiguration(f *testing.F) {
	fuzzFrom(f, "capacity-scheduler.xml", "capacity.properties", "fair-scheduler.xml", "yarn-site.xml")
}

func FuzzReply(f *testing.F) {
	f.Add(fixture(f, "capacity-reply.json").Text + fixture(f, "apps.json").Text + fixture(f, "nodes.json").Text)
	fuzzFrom(f, "capacity-reply.json", "fair-reply.xml", "emr.json")
}

func FuzzHadoopTest(f *testing.F) {
	f.Add(flatten(asPatch(fixture(f, "matrix-test.txt").Text)))
	fuzzFrom(f, "matrix-test.txt", "mock-test.txt", "matrix.tsv")
}

func FuzzMock(f *testing.F) {
	f.Add("=100:50,true;x=20,false", "n1= res=100:50;n2=x",
		"root(=[100 100 100 30],x=[20 20 0 0]);-a(=[60 100 90 0 5]){priority=1,disable_preemption=false};-b(=[40 100 10 30])",
		"a\t(1,1:1,n1,,90,false,5,user1)(1,5,n2,x,1,true)\t50;b\t(1,1,n1,,10,false)")
	f.Fuzz(func(t *testing.T, labels, nodes, queues, apps string) {
		survives(t, jsonText(t, map[string]any{
			"until": "6s", "mock": map[string]string{"labels": labels, "nodes": nodes, "queues": queues, "apps": apps},
		}))
	})
}
