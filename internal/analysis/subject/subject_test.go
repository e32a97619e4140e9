package subject

import "testing"

func TestParseReadsWhatStringWrote(t *testing.T) {
	for _, want := range []Subject{
		{Kind: Queue, Name: "root.a@gpu", Figure: "ideal"},
		{Kind: App, Name: `a.b:c "<d>"`},
		{Kind: Cluster, Figure: "amUsed"},
	} {
		if got, ok := Parse(want.String()); !ok || got != want {
			t.Errorf("Parse(%q) = %+v, %v", want, got, ok)
		}
	}
}

func TestParseRefusesOtherText(t *testing.T) {
	for _, text := range []string{"", "queue", "root.a", "rack:r1"} {
		if got, ok := Parse(text); ok {
			t.Errorf("Parse(%q) = %+v, want a refusal", text, got)
		}
	}
}
