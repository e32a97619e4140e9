package scenario

import "github.com/yarnlab/yarnlab/engine/internal/limit"

// MaxBytes bounds the text of one input, or of all the files that make one scenario.
const MaxBytes = limit.Bytes
