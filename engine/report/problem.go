package report

import "fmt"

// Position is a place in the input. Lines and columns count from 1; File is set where the input was named.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// ProblemKind says how serious a problem is.
type ProblemKind string

// The kinds of problem. Only Refused stops a run.
const (
	// Refused is input that Hadoop or yarnlab does not accept.
	Refused ProblemKind = "refused"
	// OlderRelease is input that earlier releases load and the reference release refuses.
	OlderRelease ProblemKind = "older-release"
	// Ignored is input that Hadoop passes over in silence.
	Ignored ProblemKind = "ignored"
	// Surprise is valid input that is unlikely to do what its author meant.
	Surprise ProblemKind = "surprise"
	// Unmodelled is input that affects a real cluster and not the simulation.
	Unmodelled ProblemKind = "unmodelled"
	// Note says what yarnlab supplied or assumed.
	Note ProblemKind = "note"
)

// Problem is a refusal or a warning, with its place. A refusal is returned as the error of a call.
type Problem struct { //nolint:errname // Most problems are warnings.
	Position
	Kind    ProblemKind `json:"kind"`
	Message string      `json:"message"`
}

func (p *Problem) Error() string {
	place := fmt.Sprintf("%d:%d: %s", p.Line, p.Column, p.Message)
	if p.File == "" {
		return place
	}
	return p.File + ":" + place
}
