// Package realkey tells the names of YARN's own properties from misspelt ones.
//
// The release has some 800, and the page must stay small, so keys.bin holds only three bytes of each name's
// FNV-1a hash. "go run ./conformance/cmd/conform keys" writes it from the release's jars.
package realkey

import (
	_ "embed" // For keys.bin.
	"hash/fnv"
	"strings"
)

//go:embed keys.bin
var hashes string

const hashBytes = 3

// Has reports whether the release has a property of this name, in yarn-default.xml or in its classes.
func Has(key string) bool {
	if !strings.HasPrefix(key, "yarn.") {
		return false
	}
	if isListed(key) {
		return true
	}
	// These hold a name of the operator's choice.
	if strings.HasPrefix(key, "yarn.nodemanager.aux-services.") {
		return true
	}
	// With high availability, an address ends in the id of its ResourceManager.
	withoutID := key[:strings.LastIndex(key, ".")]
	isAddress := strings.HasSuffix(withoutID, "address") || strings.HasSuffix(withoutID, ".hostname")
	return isAddress && isListed(withoutID)
}

func isListed(key string) bool {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(key))
	wanted := string(hash.Sum(nil)[:hashBytes])
	for i := 0; i < len(hashes); i += hashBytes {
		if hashes[i:i+hashBytes] == wanted {
			return true
		}
	}
	return false
}
