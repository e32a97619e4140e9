package limit

// Limits on traces, which are read as streams and so may be far larger than a text.
const (
	// TraceBytes bounds one trace, once it is unzipped.
	TraceBytes int64 = 64 << 30
	// TraceRecord bounds one record of a trace: a job, an app or a line.
	TraceRecord = 256 << 20
	// TraceApps bounds the apps of all traces together, and TraceEntries the entries in their lists of tasks.
	TraceApps    = 2_000_000
	TraceEntries = 10_000_000
	// TraceContainers bounds the containers that a trace lists or draws one by one.
	TraceContainers = 100_000_000
	// PackedBytes bounds the apps of a trace as a scenario's text holds them.
	PackedBytes = 256 << 20
)
