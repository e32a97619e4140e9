package trace

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func isSynth(head string) bool {
	return hasKey(head, "workloads") && hasKey(head, "num_jobs", "job_classes")
}

// synthTrace describes jobs by their distributions. Hadoop: SynthTraceJobProducer.
type synthTrace struct {
	Nodes     number `json:"num_nodes"`
	Jobs      number `json:"num_jobs"`
	Seed      number `json:"rand_seed"`
	Workloads []struct {
		Weight  number       `json:"workload_weight"`
		Queue   word         `json:"queue_name"`
		Classes []synthClass `json:"job_classes"`
		Times   []struct {
			Seconds number `json:"time"`
			Weight  number `json:"weight"`
		} `json:"time_distribution"`
	} `json:"workloads"`
}

type synthClass struct {
	Name     word        `json:"class_name"`
	User     word        `json:"user_name"`
	Weight   number      `json:"class_weight"`
	Type     string      `json:"type"`
	Duration sample      `json:"duration"`
	Tasks    []synthTask `json:"tasks"`

	// The older form has these in place of tasks.
	Maps               number `json:"mtasks_avg"`
	MapsSpread         number `json:"mtasks_stddev"`
	MapTime            number `json:"mtime_avg"`
	MapTimeSpread      number `json:"mtime_stddev"`
	MapMemory          number `json:"map_max_memory_avg"`
	MapMemorySpread    number `json:"map_max_memory_stddev"`
	MapVCores          number `json:"map_max_vcores_avg"`
	MapVCoresSpread    number `json:"map_max_vcores_stddev"`
	MapExecution       string `json:"map_execution_type"`
	Reduces            number `json:"rtasks_avg"`
	ReducesSpread      number `json:"rtasks_stddev"`
	ReduceTime         number `json:"rtime_avg"`
	ReduceTimeSpread   number `json:"rtime_stddev"`
	ReduceMemory       number `json:"reduce_max_memory_avg"`
	ReduceMemorySpread number `json:"reduce_max_memory_stddev"`
	ReduceVCores       number `json:"reduce_max_vcores_avg"`
	ReduceVCoresSpread number `json:"reduce_max_vcores_stddev"`
	ReduceExecution    string `json:"reduce_execution_type"`
}

type synthTask struct {
	Type      string `json:"type"`
	Execution string `json:"execution_type"`
	Count     sample `json:"count"`
	// Time is in milliseconds, as the simulator takes it.
	Time   sample `json:"time"`
	Memory sample `json:"max_memory"`
	VCores sample `json:"max_vcores"`
}

// sample is a constant, a distribution, or a choice among values.
type sample struct {
	Mean         number   `json:"val"`
	Spread       number   `json:"std"`
	Distribution string   `json:"dist"`
	Choices      []number `json:"discrete"`
	Weights      []number `json:"weights"`
}

func (c *synthClass) tasks() []synthTask {
	if c.Tasks != nil {
		return c.Tasks
	}
	around := func(mean, spread number) sample {
		spread.isGiven = true
		return sample{Mean: mean, Spread: spread}
	}
	return []synthTask{
		{"map", c.MapExecution, around(c.Maps, c.MapsSpread), around(c.MapTime, c.MapTimeSpread),
			around(c.MapMemory, c.MapMemorySpread), around(c.MapVCores, c.MapVCoresSpread)},
		{"reduce", c.ReduceExecution, around(c.Reduces, c.ReducesSpread), around(c.ReduceTime, c.ReduceTimeSpread),
			around(c.ReduceMemory, c.ReduceMemorySpread), around(c.ReduceVCores, c.ReduceVCoresSpread)},
	}
}

// dice are the draws of one trace, which its seed fixes.
type dice struct{ *rand.PCG }

// uniform is at least 0 and below 1.
func (d dice) uniform() float64 { return float64(d.Uint64()>>11) / (1 << 53) }

// pick chooses one of count things by their weights. It returns -1 if none has any.
func (d dice) pick(count int, weight func(i int) float64) int {
	total := 0.0
	for i := range count {
		total += max(weight(i), 0)
	}
	left := float64(d.uniform() * total)
	for i := range count {
		left -= max(weight(i), 0)
		if left < 0 {
			return i
		}
	}
	return -1
}

func (d dice) draw(s *sample) int64 {
	if len(s.Choices) > 0 {
		chosen := d.pick(len(s.Choices), func(i int) float64 {
			if i < len(s.Weights) {
				return s.Weights[i].value
			}
			return 1
		})
		return s.Choices[max(chosen, 0)].or(0)
	}
	mean := s.Mean.value
	if !s.Spread.isGiven || mean <= 0 {
		return whole(mean)
	}
	spread := cmp.Or(s.Spread.value, mean/6)
	normal := math.Sqrt(-2*math.Log(1-d.uniform())) * math.Cos(2*math.Pi*d.uniform())
	if s.Distribution == "NORM" {
		return whole(mean + float64(spread*normal))
	}
	variance := math.Log1p(spread * spread / (mean * mean))
	return whole(mean * math.Exp(float64(math.Sqrt(variance)*normal)-variance/2))
}

func readSynth(r *reader) {
	r.caveat = "; the jobs follow its distributions and seed, but are other draws than the simulator's; " +
		"as there, a task's time is in ms; reservations are not made" + slsSizes
	r.eachObject(func(decode func(any) bool) {
		var trace synthTrace
		if !decode(&trace) || !r.checkCount(trace.Jobs.or(0), limit.TraceApps, "apps") {
			return
		}
		r.addNodes(Nodes{Count: int(min(trace.Nodes.or(0), limit.Amount)), Size: resource.Of(slsNodeMemory, slsNodeVCores)})
		d := dice{rand.NewPCG(math.Float64bits(trace.Seed.value), 0)}
		for i := int64(0); i < trace.Jobs.or(0) && !r.refused; i++ {
			r.synthJob(&trace, d, i)
		}
	})
}

func (r *reader) synthJob(trace *synthTrace, d dice, index int64) {
	chosen := d.pick(len(trace.Workloads), func(i int) float64 { return trace.Workloads[i].Weight.value })
	if chosen < 0 {
		r.refuse("no workload has a workload_weight above 0")
		return
	}
	w := &trace.Workloads[chosen]
	period := d.pick(len(w.Times), func(i int) float64 { return w.Times[i].Weight.value })
	class := d.pick(len(w.Classes), func(i int) float64 { return w.Classes[i].Weight.value })
	if period < 0 || class < 0 {
		r.refuse("workload %d needs a time_distribution and job_classes, each with a weight above 0", chosen+1)
		return
	}
	// A period lasts until the next begins.
	from := w.Times[period].Seconds.value
	to := w.Times[min(period+1, len(w.Times)-1)].Seconds.value
	submitSeconds := math.Floor(from + float64(d.uniform()*max(to-from, 0)))

	job := &w.Classes[class]
	r.countContainers(int64(len(trace.Workloads)+len(w.Times)+len(w.Classes)) / 16) // Each draw walks these.
	r.addJob(scenario.App{
		Name:  cmp.Or(string(job.Name), "job") + "_" + strconv.FormatInt(index+1, 10),
		Queue: string(w.Queue), User: cmp.Or(string(job.User), slsUser), SubmitMs: whole(submitSeconds * 1000),
		AM: master(resource.Of(slsMemory, 1), ""), Tasks: r.synthTasks(job, d),
	})
}

func (r *reader) synthTasks(job *synthClass, d dice) []scenario.Request {
	var tasks taskList
	defined := job.tasks()
	streamMs := d.draw(&job.Duration) * 1000
	for i := range defined {
		task := &defined[i]
		count := max(d.draw(&task.Count), 0)
		kind := scenario.Request{
			Size:  resource.Of(max(d.draw(&task.Memory), slsMemory), max(d.draw(&task.VCores), 1)),
			Local: true, Stage: 1,
		}
		if strings.EqualFold(task.Type, "reduce") {
			kind.Stage = 2
		}
		if !r.countContainers(count + 1) {
			break
		}
		if strings.EqualFold(job.Type, "stream") {
			tasks.add(kind, count, max(streamMs, 0))
			continue
		}
		for range count {
			tasks.add(kind, 1, max(d.draw(&task.Time), 0))
		}
	}
	if slices.ContainsFunc(defined, func(task synthTask) bool { return task.Execution == "OPPORTUNISTIC" }) {
		r.remark("job", opportunistic)
	}
	return tasks.requests()
}
