// Package scenarios holds the examples and the lessons. They are the gallery and a regression suite in one.
package scenarios

import "embed"

// FS holds NAME.yaml for each example, lessons/NAME.yaml for each lesson, and an index.json beside each set.
//
//go:embed *.json *.yaml lessons
var FS embed.FS
