package report

// Finding is what a run comes to.
type Finding struct {
	Text string `json:"text"`
}
