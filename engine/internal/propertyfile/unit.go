package propertyfile

import (
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// WithoutUnit writes a size or a time, such as 2g, as the plain number that Hadoop takes for a key. Any other value
// stays as it is.
func WithoutUnit(key, value string) string {
	known, _ := setting.Find(key)
	n, err := strconv.ParseInt(strings.TrimSpace(value), 0, 64)
	if err == nil || known == nil {
		return value
	}
	switch known.Kind {
	case setting.Megabytes:
		n, err = phrase.ParseMegabytes(value)
	case setting.Millis:
		n, err = phrase.ParseMillis(value)
	}
	if err != nil {
		return value
	}
	return strconv.FormatInt(n, 10)
}
