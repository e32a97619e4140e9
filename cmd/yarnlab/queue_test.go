package main

import (
	"strings"
	"testing"
)

func TestQueueStatusPrintsHadoopsLines(t *testing.T) {
	stdout, stderr, status := ask(t, "", "queue -status etl ../../scenarios/intra-queue-switch-fixed.yaml")
	const want = "Queue Information : \nScheduler Name : CapacityScheduler\nQueue Name : etl\nQueue Path : root.batch.etl\n" +
		"\tState : RUNNING\n\tCapacity : 100.00%\n\tCurrent Capacity : 100.00%\n\tMaximum Capacity : 100.00%\n\tWeight : -1.00\n" +
		"\tMaximum Parallel Apps : 2147483647\n\tDefault Node Label expression : <DEFAULT_PARTITION>\n\tAccessible Node Labels : *\n" +
		"\tPreemption : enabled\n\tIntra-queue Preemption : disabled\n"
	if stdout != want || status != 0 {
		t.Errorf("got exit %d and\n%s%s", status, stderr, stdout)
	}
}

func TestQueueStatusOfOtherSourcesAndBadNames(t *testing.T) {
	const matrix = "100 40 60\n100 100 100\n60 0 60\n0 0 0\n0 0 0\n1 0 1\n-1 1 1\n2 0 0\n"
	for line, want := range map[string]string{
		"queue -status queueA -":                                    "\tCapacity : 40.00%\n\tCurrent Capacity : .00%\n",
		"queue --status=etl ../../scenarios/launcher-deadlock.yaml": "Scheduler Name : FairScheduler\nQueue Name : root.etl\n\tWeight : 1.00\n",
		"queue - -status queueB":                                    "\tCapacity : 60.00%\n",
		"queue -status queuA -":                                     "there is no queue queuA; did you mean queueA?",
		"queue -status queueA":                                      "usage: ",
	} {
		if stdout, stderr, _ := ask(t, matrix, line); !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s gives\n%s%swant %q", line, stderr, stdout, want)
		}
	}
}
