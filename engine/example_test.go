package engine_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// twoJobs has a queue whose AM limit lets one job run at a time.
const twoJobs = `
pace: instant
allocations: <allocations><queue name="etl"><maxAMShare>0.25</maxAMShare></queue></allocations>
nodes: [{memory: 8g, vcores: 8}]
apps:
  - {name: first, queue: etl, am: {memory: 2g}, tasks: [{count: 2, memory: 2g, duration: 3s}]}
  - {name: second, queue: etl, am: {memory: 2g}, tasks: [{count: 2, memory: 1g, duration: 2s}]}
`

func ExampleRun() {
	scenario, err := engine.Parse(twoJobs)
	if err != nil {
		log.Fatal(err)
	}
	r, err := engine.Run(context.Background(), scenario, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Finding.Text)
	for _, decision := range r.Steps[0].Decisions {
		if reason.Lookup(decision.Reason).Kind == reason.Blocked {
			fmt.Println(decision.App, "waits because of", decision.Settings[0].Key)
		}
	}
	// Output:
	// Settled at 5 s: 2 apps have finished; second waited 3 s to start.
	// second waits because of maxAMShare
}

func ExampleWatch() {
	scenario, err := engine.Parse(twoJobs)
	if err != nil {
		log.Fatal(err)
	}
	// An app is listed as finished in one step only.
	printEnds := engine.ObserverFunc(func(step *report.Step) error {
		for _, app := range step.Apps {
			if app.State == report.Finished {
				fmt.Println(app.Name, "ends at", step.TimeMs, "ms")
			}
		}
		return nil
	})
	r, err := engine.Watch(context.Background(), scenario, engine.Options{}, printEnds)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Finding.Verdict)
	// Output:
	// first ends at 3000 ms
	// second ends at 5000 ms
	// settled
}

func ExampleStart() {
	scenario, err := engine.Parse(twoJobs)
	if err != nil {
		log.Fatal(err)
	}
	simulation, err := engine.Start(scenario, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	step, err := simulation.Step()
	if err != nil {
		log.Fatal(err)
	}
	for _, app := range step.Apps {
		fmt.Println(app.Name, app.State, app.Used)
	}
	// Output:
	// first RUNNING <memory:6144, vCores:3>
	// second ACCEPTED <memory:0, vCores:0>
}

func ExampleParse_refusal() {
	_, err := engine.Parse("allocations: <allocations/>\nnodes: [{memory: lots}]")
	if problem, ok := errors.AsType[*report.Problem](err); ok {
		fmt.Println(problem.Kind, "on line", problem.Line)
	}
	// Output: refused on line 2
}
