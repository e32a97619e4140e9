package reason

var fair = map[string]Spec{}
