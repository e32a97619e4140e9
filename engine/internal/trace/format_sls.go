package trace

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// What the Scheduler Load Simulator takes for whatever its input leaves out. Hadoop: SLSConfiguration.
const (
	slsNodeMemory = 10240
	slsNodeVCores = 10
	slsMemory     = 1024
	slsUser       = "default"
)

const (
	slsSizes       = "; sls-runner.xml is not read, so a size that is left out is the simulator's default"
	opportunistic  = "with opportunistic containers, which are replayed as guaranteed ones"
	withoutTimes   = "without a duration"
	withoutSubmits = "without a time of submission"
)

func isSLS(head string) bool {
	return hasKey(head, "job.tasks", "job.start.ms", "job.queue.name", "num.nodes")
}

// slsJob is a job, or the record that says how many nodes there are.
type slsJob struct {
	Nodes    number    `json:"num.nodes"`
	Racks    number    `json:"num.racks"`
	Type     string    `json:"am.type"`
	AMMemory number    `json:"am.memory-mb"`
	AMVCores number    `json:"am.vcores"`
	AMGPUs   number    `json:"am.yarn.io/gpu"`
	AMFPGAs  number    `json:"am.yarn.io/fpga"`
	ID       word      `json:"job.id"`
	Queue    word      `json:"job.queue.name"`
	User     word      `json:"job.user"`
	Label    word      `json:"job.label.expression"`
	Count    number    `json:"job.count"`
	StartMs  number    `json:"job.start.ms"`
	EndMs    number    `json:"job.end.ms"`
	Tasks    []slsTask `json:"job.tasks"`
}

type slsTask struct {
	Count         number `json:"count"`
	Host          string `json:"container.host"`
	Type          string `json:"container.type"`
	Execution     string `json:"container.execution.type"`
	Memory        number `json:"container.memory-mb"`
	VCores        number `json:"container.vcores"`
	GPUs          number `json:"container.yarn.io/gpu"`
	FPGAs         number `json:"container.yarn.io/fpga"`
	StartMs       number `json:"container.start.ms"`
	EndMs         number `json:"container.end.ms"`
	DurationMs    number `json:"container.duration.ms"`
	OldDurationMs number `json:"duration.ms"`
	DelayMs       number `json:"container.request.delay"`
}

func readSLS(r *reader) {
	r.readsDevices = true
	r.caveat = "; as in the simulator, reduces wait for all maps; no task is tied to its host" + slsSizes
	hosts := map[string]bool{}
	isStated := false
	r.eachObject(func(decode func(any) bool) {
		var job slsJob
		if !decode(&job) {
			return
		}
		if job.Nodes.isGiven && r.checkCount(job.Nodes.or(0), limit.Nodes, "nodes") {
			isStated = true
			racks := max(min(job.Racks.or(1), job.Nodes.or(0)), 1)
			for i := range job.Nodes.or(0) {
				hosts["/rack"+strconv.FormatInt(i%racks, 10)+"/node"+strconv.FormatInt(i, 10)] = true
			}
		}
		for _, task := range job.Tasks {
			hosts[task.Host] = true
		}
		if !job.Nodes.isGiven || job.Tasks != nil {
			r.slsJob(&job)
		}
		r.checkCount(int64(len(hosts))-1, limit.Nodes, "nodes")
	})
	r.addHosts(hosts, isStated)
}

// addHosts makes a node of the simulator's size for each host that a trace names.
func (r *reader) addHosts(hosts map[string]bool, isStated bool) {
	delete(hosts, "")
	r.line = 1
	r.trace.NodesAreImplied = !isStated
	r.addNodes(Nodes{Count: len(hosts), Size: resource.Of(slsNodeMemory, slsNodeVCores)})
}

func (r *reader) slsJob(job *slsJob) {
	var tasks taskList
	hasOpportunistic := false
	for _, task := range job.Tasks {
		kind := scenario.Request{
			Size:  withDevices(resource.Of(task.Memory.or(slsMemory), task.VCores.or(1)), task.GPUs, task.FPGAs),
			Label: string(job.Label), Local: task.Host != "", Stage: 1,
		}
		durationMs := task.DurationMs.or(task.OldDurationMs.or(task.EndMs.or(0) - task.StartMs.or(task.EndMs.or(0))))
		switch strings.ToLower(job.Type) {
		case "dag":
			kind.DelayMs = task.DelayMs.positiveOr(0)
		case "stream":
			// A stream that ends is started again, up to the job's end.
			durationMs = job.EndMs.or(0) - job.StartMs.or(0)
		default:
			if strings.EqualFold(task.Type, "reduce") {
				kind.Stage = 2
			}
		}
		if durationMs <= 0 {
			r.leaveOut("task record", withoutTimes)
			continue
		}
		hasOpportunistic = hasOpportunistic || task.Execution == "OPPORTUNISTIC"
		tasks.add(kind, task.Count.positiveOr(1), durationMs)
	}
	if len(tasks.kinds) == 0 {
		r.leaveOut("job", "without tasks, which the simulator refuses too")
		return
	}
	if hasOpportunistic {
		r.remark("job", opportunistic)
	}
	app := scenario.App{
		Queue: string(job.Queue), User: cmp.Or(string(job.User), slsUser), SubmitMs: job.StartMs.or(0),
		AM:    master(withDevices(resource.Of(job.AMMemory.or(slsMemory), job.AMVCores.or(1)), job.AMGPUs, job.AMFPGAs), string(job.Label)),
		Tasks: tasks.requests(),
	}
	count := job.Count.positiveOr(1)
	before := len(r.trace.Apps)
	r.checkCount(int64(before)+count, limit.TraceApps, "apps")
	for i := int64(1); i <= count && !r.refused; i++ {
		app.Name = string(job.ID)
		if count > 1 && app.Name != "" {
			app.Name += "-" + strconv.FormatInt(i, 10)
		}
		r.add(app)
	}
}

func isTopology(head string) bool {
	isReply := hasKey(head, "nodeHostName", "nodeHTTPAddress")
	return hasKey(head, "nodes") && hasKey(head, "rack") && hasKey(head, "node") && !isReply && !hasKey(head, "id", "state")
}

type slsRack struct {
	Nodes []struct {
		Memory number `json:"memory-mb"`
		VCores number `json:"vcores"`
		GPUs   number `json:"yarn.io/gpu"`
		FPGAs  number `json:"yarn.io/fpga"`
		Labels string `json:"labels"`
	} `json:"nodes"`
}

func readTopology(r *reader) {
	r.readsDevices = true
	r.caveat = "; racks are not modelled"
	r.eachObject(func(decode func(any) bool) {
		var rack slsRack
		if !decode(&rack) {
			return
		}
		for _, node := range rack.Nodes {
			if !node.Memory.isGiven {
				r.caveat = "; racks are not modelled" + slsSizes
			}
			// A node has one label at most, written as gpu or gpu(exclusive=false).
			first, _, _ := strings.Cut(node.Labels, ",")
			label, options, _ := strings.Cut(first, "(")
			r.addNodes(Nodes{
				Count: 1, Size: withDevices(resource.Of(node.Memory.or(slsNodeMemory), node.VCores.or(slsNodeVCores)), node.GPUs, node.FPGAs),
				Label: label, Shared: strings.Contains(strings.ToLower(options), "false"),
			})
		}
	})
}
