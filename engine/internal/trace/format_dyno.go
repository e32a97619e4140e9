package trace

import (
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func isDyno(head string) bool { return hasKey(head, "resourceRequestSpecs", "amResourceRequest") }

type dynoApp struct {
	ID       word     `json:"appId"`
	Queue    word     `json:"queue"`
	User     word     `json:"user"`
	SubmitMs number   `json:"submitTime"`
	AM       dynoSize `json:"amResourceRequest"`
	Requests []struct {
		RuntimesMs []number `json:"runtimes"`
		MeanMs     number   `json:"averageRuntime"`
		Count      number   `json:"numInstances"`
		Size       dynoSize `json:"resource"`
	} `json:"resourceRequestSpecs"`
}

type dynoSize struct {
	Memory number `json:"memoryMB"`
	VCores number `json:"vcores"`
}

func (s dynoSize) amount() resource.Amount {
	return resource.Of(s.Memory.or(slsMemory), s.VCores.or(1))
}

func readDyno(r *reader) {
	r.caveat = "; as in DynoYARN, each of an app's requests is made once the one before has ended"
	r.trace.HasIDs = true
	r.eachObject(func(decode func(any) bool) {
		var app dynoApp
		if decode(&app) {
			r.dynoApp(&app)
		}
	})
}

func (r *reader) dynoApp(app *dynoApp) {
	if !app.SubmitMs.isGiven {
		r.leaveOut("app", withoutSubmits)
		return
	}
	var tasks taskList
	for i, request := range app.Requests {
		hasMean := request.MeanMs.value != 0
		if hasMean {
			request.RuntimesMs = []number{request.MeanMs}
		}
		listed := int64(len(request.RuntimesMs))
		if listed == 0 {
			r.leaveOut("request", withoutTimes)
			continue
		}
		count := request.Count.or(listed)
		if count > listed && !hasMean {
			r.remark("request", "with fewer runtimes than containers, which take them in turn")
		}
		for turn, runtime := range request.RuntimesMs {
			takers := (count - int64(turn) + listed - 1) / listed
			tasks.add(scenario.Request{Size: request.Size.amount(), Stage: i + 1}, takers, runtime.positiveOr(0))
		}
	}
	r.addJob(scenario.App{
		Name: string(app.ID), Queue: string(app.Queue), User: string(app.User), SubmitMs: app.SubmitMs.or(0),
		AM: master(app.AM.amount(), ""), Tasks: tasks.requests(),
	})
}
