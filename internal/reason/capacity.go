package reason

var capacity = map[string]Spec{}
