package load

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/shape"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// mostSparkStages keeps the work of laying out executors small.
const mostSparkStages = 100

// readShape gives an app the tasks of its mapreduce or spark key, and that framework's AM unless it has its own.
func (l *loader) readShape(app *scenario.App, fields fields) {
	mapReduce, spark := fields["mapreduce"], fields["spark"]
	var am resource.Amount
	switch {
	case !mapReduce.Given() && !spark.Given():
		return
	case mapReduce.Given() && spark.Given(), fields["tasks"].Given():
		l.refuse(app.At, "an app has one of tasks, mapreduce and spark")
		return
	case mapReduce.Given():
		am = resource.Of(shape.MapReduceAMMemory, 1)
		app.Tasks = l.mapReduce(mapReduce)
	default:
		am, app.Tasks = l.spark(spark)
	}
	if app.AM == nil {
		app.AM = &scenario.Request{Count: 1, Size: am, DurationMs: scenario.Never, StartupMs: scenario.DefaultStartupMs, At: app.At}
	}
}

func (l *loader) mapReduce(job value) []scenario.Request {
	fields := l.fields(job, "maps", "reduces", "slowStart")
	phase := func(list value) (tasks []scenario.Request) {
		for _, item := range items(list, list.Name) {
			task := l.fields(item, "count", "memory", "vcores", "resources", "duration", "label")
			size := resource.Of(
				l.number(task["memory"], phrase.ParseMegabytes, shape.TaskMemory),
				l.number(task["vcores"], phrase.ParseWhole, 1))
			tasks = append(tasks, scenario.Request{
				Count:      int(l.number(task["count"], phrase.ParseWhole, 1)),
				Size:       l.withFurther(size, task["resources"]),
				Label:      l.name(task["label"]),
				DurationMs: l.number(task["duration"], phrase.ParseMillis, scenario.Never),
				At:         item.At(),
			})
		}
		return tasks
	}
	return shape.MapReduce(phase(fields["maps"]), phase(fields["reduces"]), l.fraction(fields["slowStart"], shape.SlowStart))
}

func (l *loader) spark(job value) (am resource.Amount, tasks []scenario.Request) {
	fields := l.fields(job, "executors", "minExecutors", "maxExecutors", "idleTimeout", "executorMemory", "executorCores",
		"executorMemoryOverhead", "executorResources", "driverMemory", "driverCores", "driverMemoryOverhead", "driverResources",
		"deployMode", "duration", "stages", "label")
	spark := shape.Spark{
		Executor:      scenario.Request{Size: l.sparkContainer(fields, "executor"), Label: l.name(fields["label"]), At: job.At()},
		IdleTimeoutMs: l.number(fields["idleTimeout"], phrase.ParseMillis, shape.SparkIdleTimeoutMs),
	}
	spark.Least, spark.Most = l.executors(job, fields)
	spark.Stages = l.sparkStages(job, fields, spark.Most*max(spark.Executor.Size.VCores, 1))

	am = l.sparkContainer(fields, "driver")
	switch mode := fields["deployMode"]; strings.ToLower(l.text(mode)) {
	case "", "cluster":
	case "client":
		am = resource.Of(shape.SparkClientAMMemory+shape.Overhead(shape.SparkClientAMMemory), 1)
	default:
		l.refuse(mode.At(), "deployMode must be cluster or client, not %s", phrase.Quote(mode.Text()))
	}
	return am, spark.Tasks()
}

// sparkContainer reads the size of the driver or of an executor.
func (l *loader) sparkContainer(fields fields, role string) resource.Amount {
	heap := l.number(fields[role+"Memory"], phrase.ParseMegabytes, shape.SparkMemory)
	overhead := l.number(fields[role+"MemoryOverhead"], phrase.ParseMegabytes, shape.Overhead(heap))
	size := resource.Of(min(heap+overhead, limit.Amount), l.number(fields[role+"Cores"], phrase.ParseWhole, 1))
	return l.withFurther(size, fields[role+"Resources"])
}

// executors reads the bounds on their number. Either of minExecutors and maxExecutors turns dynamic allocation on.
func (l *loader) executors(job value, fields fields) (least, most int64) {
	if !fields["minExecutors"].Given() && !fields["maxExecutors"].Given() {
		fixed := l.number(fields["executors"], phrase.ParseWhole, shape.SparkExecutors)
		return fixed, fixed
	}
	least = l.number(fields["minExecutors"], phrase.ParseWhole, 0)
	most = l.number(fields["maxExecutors"], phrase.ParseWhole, limit.Amount)
	switch {
	case fields["executors"].Given():
		l.refuse(fields["executors"].KeyAt(), "executors is a fixed number; with minExecutors or maxExecutors, leave it out")
	case least > most:
		l.refuse(job.At(), "minExecutors is %d, which is above maxExecutors", least)
	case !fields["maxExecutors"].Given() && !fields["stages"].Given():
		l.refuse(job.At(), "dynamic executors need maxExecutors, or stages that say how many tasks there are")
	}
	return least, most
}

// sparkStages reads the job's work. A lone duration keeps all its cores busy for that long.
func (l *loader) sparkStages(job value, fields fields, cores int64) (stages []shape.SparkStage) {
	listed := items(fields["stages"], "a stage")
	switch {
	case len(listed) == 0:
		return []shape.SparkStage{{Tasks: cores, DurationMs: l.number(fields["duration"], phrase.ParseMillis, scenario.Never)}}
	case fields["duration"].Given():
		l.refuse(fields["duration"].KeyAt(), "spark has a duration or stages, not both")
	case len(listed) > mostSparkStages:
		l.refuse(job.At(), "spark has more than the limit of %d stages", mostSparkStages)
		return nil
	}
	for _, item := range listed {
		stage := l.fields(item, "tasks", "duration")
		stages = append(stages, shape.SparkStage{
			Tasks:      l.number(stage["tasks"], phrase.ParseWhole, 1),
			DurationMs: l.number(stage["duration"], phrase.ParseMillis, scenario.Never),
		})
	}
	return stages
}
