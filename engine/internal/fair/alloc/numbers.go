package alloc

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
)

var (
	errNotWhole = errors.New("it must be a whole number")
	errTooLarge = errors.New("the number is too large")
)

// trim is Java's String.trim.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
}

func parseWhole(text string, bits int) (int64, error) {
	n, err := strconv.ParseInt(text, 10, bits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, errTooLarge
	case err != nil:
		return 0, errNotWhole
	}
	return n, nil
}

// parseFloat reads a value that Hadoop keeps as a float. A weight it reads as a double first.
func parseFloat(text string, bits int) (float32, error) {
	f, ok := conf.ParseFloat(text, bits)
	if !ok {
		return 0, errors.New("it must be a number of at most 15 digits")
	}
	return float32(f), nil
}

// Never is the timeout of a queue that does not preempt.
const Never = math.MaxInt64

// parseTimeout turns whole seconds into milliseconds.
func parseTimeout(text string) (int64, error) {
	seconds, err := parseWhole(text, 64)
	if errors.Is(err, errNotWhole) {
		return 0, errors.New("it must be a whole number of seconds, with no unit")
	}
	// Half the range leaves room to add a time to the result.
	if limit := int64(Never / 2000); seconds > limit || seconds < -limit {
		return 0, errTooLarge
	}
	return seconds * 1000, err
}
