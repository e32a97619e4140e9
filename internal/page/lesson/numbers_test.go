package lesson

import (
	"strings"
	"testing"
)

func TestANumberInANameIsNoAmount(t *testing.T) {
	for text, want := range map[string]string{
		"Spark 3.3 asks for more.":               "",
		"Spark 3.3 jobs wait, as on (CDH 6).":    "",
		"*Spark* 3.3's driver, on Java 17":       "",
		"Spark 3.3 and 3.4, or Hadoop 2.x":       "",
		"Since 2.8.1, and as lesson 4 showed":    "",
		"YARN-3885 and app3 hold none":           "",
		"In {=2019}, {app.killed:job at 15s}":    "",
		"That gives Spark 4 GB, or Spark 5GB":    "4 5",
		"That gives Spark 3 containers":          "3",
		"Spark 3.3 takes 37 MB":                  "37",
		"It is for Spark. 12 are left":           "12",
		"Only 2.5 of them, and 7 or 8 per round": "2.5 7 8",
	} {
		if got := strings.Join(typedAmounts(spans(text)), " "); got != want {
			t.Errorf("%q claims %q, want %q", text, got, want)
		}
	}
}

func TestALessonMayNameAVersion(t *testing.T) {
	if err := fault(strings.Replace(sample, "from 0.25.", "for Spark 3.3 too.", 1)); err != nil {
		t.Error(err)
	}
}
