package scenario

import (
	"slices"
	"strings"
)

// MatchQueues finds what a queue's name, as people type it, may stand for among the full paths given. A full path
// stands for itself alone. A short name or a partial path, such as "etl" or "prod.etl", stands for every path that
// ends in it, so more than one result means that the name is ambiguous.
func MatchQueues(paths []string, name string) []string {
	if slices.Contains(paths, name) {
		return []string{name}
	}
	var matches []string
	for _, path := range paths {
		if strings.HasSuffix(path, "."+name) {
			matches = append(matches, path)
		}
	}
	return matches
}

// ShortName is the last part of a queue's path.
func ShortName(path string) string {
	return path[strings.LastIndexByte(path, '.')+1:]
}

// ParentPath is the path of a queue's parent, or "" for the root.
func ParentPath(path string) string {
	return path[:max(strings.LastIndexByte(path, '.'), 0)]
}
