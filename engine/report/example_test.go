package report_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func ExampleQueue_FairFigures() {
	queue := &report.Queue{Path: "root.etl", Fair: &report.Fair{FairShare: resource.Of(4096, 4)}}
	if fair, ok := queue.FairFigures(); ok {
		fmt.Println("fair share:", fair.FairShare)
	}
	// Reading queue.Ideal would panic here.
	policy, ok := queue.PreemptionFigures()
	fmt.Println("ideal:", policy.Ideal, ok)
	// Output:
	// fair share: <memory:4096, vCores:4>
	// ideal: <memory:0, vCores:0> false
}

func ExampleDecision_UnmarshalJSON() {
	const saved = `{"reason": "am-starting", "app": "etl", "operands": {"tasks": 4, "call": 1500}}`
	var decision report.Decision
	if err := json.Unmarshal([]byte(saved), &decision); err != nil {
		log.Fatal(err)
	}
	if decision.Reason == reason.AMStarting {
		fmt.Println(decision.Text())
	}
	// Output: etl waits for a heartbeat: its AM is starting, and asks for 4 tasks at 1.5 s.
}
