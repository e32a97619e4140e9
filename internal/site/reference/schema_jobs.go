package reference

import "maps"

// jobKeys are the keys of an app that a launcher's child has too.
func jobKeys(app keys) keys {
	job := keys{}
	for _, name := range []string{"queue", "user", "groups", "priority", "am", "tasks", "linger", "mapreduce", "spark"} {
		job[name] = app[name]
	}
	job["submit"] = duration("The time from the start of the launcher's AM to the child's submission. Left out: 0s.")
	return job
}

// withShapes adds to an app's keys those for jobs that recur, launch a child or have a framework's shape.
func withShapes(app keys) keys {
	maps.Copy(app, keys{
		"every":     duration("The time from one submission of this app to the next. It recurs count times, or up to until."),
		"linger":    duration("How long the app goes on after its last task, or without tasks after its AM's start."),
		"mapreduce": mapReduce(),
		"spark":     spark(),
		"recorded": object("What a real cluster did with this app. It is shown beside the replay, and changes nothing.", keys{
			"wait":   duration("From its submission to its AM's start."),
			"run":    duration("From its AM's start to its end."),
			"killed": integer("How many of its containers were preempted.", 0),
		}),
	})
	app["child"] = object("Makes this app a launcher, which submits this job once it runs and ends when that has.", jobKeys(app))
	return app
}

func share(help string) *Schema { return of(help+" Written as 0.05 or 5%.", "number", "string") }

func mapReduce() *Schema {
	phase := func(help string) *Schema {
		tasks := object(help, keys{
			"count":     integer("How many there are.", 1),
			"memory":    size("The memory of each. Left out: 1024."),
			"vcores":    integer("The vcores of each.", 1),
			"resources": figures(furtherResources),
			"duration":  duration("How long each works."),
			"label":     text("The partition to run in."),
		})
		one := *tasks
		tasks.Type = []string{"object", "array"}
		tasks.Items = &one
		return tasks
	}
	return object("A MapReduce job, in place of tasks.", keys{
		"maps":      phase("The map tasks."),
		"reduces":   phase("The reduce tasks. Their duration counts from the end of the last map."),
		"slowStart": share("The share of the maps that must end before the reduces are asked for. Left out: 0.05."),
	})
}

func spark() *Schema {
	return object("A Spark application, in place of tasks.", keys{
		"executors":              integer("The fixed number of executors.", 2),
		"minExecutors":           integer("With dynamic allocation, the fewest executors.", 0),
		"maxExecutors":           integer("With dynamic allocation, the most executors.", nil),
		"idleTimeout":            duration("With dynamic allocation, how long an idle executor is kept. Left out: 60s."),
		"executorMemory":         size("An executor's heap. Left out: 1g."),
		"executorMemoryOverhead": size("What is added to that heap. Left out: a tenth of it, and at least 384."),
		"executorCores":          integer("An executor's vcores.", 1),
		"executorResources":      figures("An executor's further resources, such as {yarn.io/gpu: 1}."),
		"driverMemory":           size("The driver's heap. Left out: 1g."),
		"driverMemoryOverhead":   size("What is added to that heap. Left out: a tenth of it, and at least 384."),
		"driverCores":            integer("The driver's vcores.", 1),
		"driverResources":        figures("The driver's further resources."),
		"deployMode":             {Description: "Whether the driver runs in the AM.", Enum: []any{"cluster", "client"}, Default: "cluster"},
		"duration":               duration("How long all executors are busy. Left out: for ever."),
		"label":                  text("The partition that the executors run in."),
		"stages": list("The work, in place of a duration: stages that follow each other.", keys{
			"tasks":    integer("How many tasks the stage has. Each takes one core.", 1),
			"duration": duration("How long each runs."),
		}),
	})
}
