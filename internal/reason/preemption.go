package reason

var preemption = map[string]Spec{}
