// Package limit holds the bounds on input that every reader shares. docs/limits.md lists them.
package limit

const (
	// Bytes bounds one input text.
	Bytes = 8 << 20
	// Nesting bounds the depth of YAML, JSON, XML and Java text, well below what a browser's stack takes.
	Nesting = 200
	// Items bounds the elements of XML, the tokens of Java, and the commas, colons and list marks of YAML or JSON.
	Items = 1_000_000
	// AliasBytes bounds the text that YAML aliases stand for.
	AliasBytes = 16 << 20
	// QueueDepth bounds the levels below the root queue.
	QueueDepth = 50
	// Queues bounds the queues of one scenario.
	Queues = 10_000
	// Nodes bounds the nodes of one scenario, counts multiplied out.
	Nodes = 20_000
	// Apps bounds the apps of one scenario, counts multiplied out.
	Apps = 50_000
	// Tasks bounds the task containers of all apps together, so that no sum of their sizes overflows.
	Tasks = 1_000_000_000
	// TaskGroups bounds the entries of all apps' tasks lists together, and those of their waitsFor lists.
	TaskGroups = 500_000
	// Events bounds a scenario's events. Each has the configuration read again, so EventWork bounds their number
	// times that of the properties.
	Events    = 1000
	EventWork = 10_000_000
	// Name bounds the bytes of a name or of a property's key.
	Name = 1000
	// ResourceTypes bounds the resources besides memory and vcores.
	ResourceTypes = 8
	// Amount bounds each resource of one node, container or matrix cell. Hadoop holds them in an int.
	Amount = 1<<31 - 1
	// Millis bounds a time: ten years.
	Millis = 10 * 365 * 24 * 3_600_000
)
