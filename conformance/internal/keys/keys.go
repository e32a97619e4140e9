// Package keys finds the names of YARN's properties in a release's jars: those of yarn-default.xml, and the string
// constants of its classes, which the compiler has joined from their parts.
package keys

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	propertyName = regexp.MustCompile(`^yarn\.[\w.-]*\w$`)
	nameElement  = regexp.MustCompile(`<name>\s*([^<\s]+)\s*</name>`)
)

// InJars lists the names in those of the jars that are YARN's, in order and each once.
func InJars(jars []string) ([]string, error) {
	var names []string
	for _, jar := range jars {
		if !strings.HasPrefix(filepath.Base(jar), "hadoop-yarn-") {
			continue
		}
		found, err := inJar(jar)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", jar, err)
		}
		names = append(names, found...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !propertyName.MatchString(name) })
	if len(names) == 0 {
		return nil, fmt.Errorf("none of %d jars has a property of YARN's", len(jars))
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func inJar(path string) ([]string, error) {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = jar.Close() }()
	var texts []string
	for _, file := range jar.File {
		isClass := strings.HasSuffix(file.Name, ".class")
		if !isClass && file.Name != "yarn-default.xml" {
			continue
		}
		data, err := fs.ReadFile(jar, file.Name)
		if err != nil {
			return nil, err
		}
		if isClass {
			texts = append(texts, constants(data)...)
			continue
		}
		for _, match := range nameElement.FindAllSubmatch(data, -1) {
			texts = append(texts, string(match[1]))
		}
	}
	return texts, nil
}

// The tags of a class file's constant pool that need more than skipping (JVM specification, 4.4).
const (
	textTag   = 1
	longTag   = 5
	doubleTag = 6
)

// entrySizes gives, by tag, the bytes that follow it.
var entrySizes = map[byte]int{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}

// constants lists the texts in the constant pool of a class file.
func constants(class []byte) (texts []string) {
	const countAt = 8
	count := int(binary.BigEndian.Uint16(class[countAt:]))
	rest := class[countAt+2:]
	for index := 1; index < count; index++ {
		tag := rest[0]
		rest = rest[1:]
		size := entrySizes[tag]
		switch tag {
		case textTag:
			size = 2 + int(binary.BigEndian.Uint16(rest))
			texts = append(texts, string(rest[2:size]))
		case longTag, doubleTag:
			index++ // These take two places.
		}
		rest = rest[size:]
	}
	return texts
}

// Hashes is the list as the engine's package realkey reads it: the first three bytes of each name's FNV-1a hash.
// They are sorted, which lets the page's module compress a little better.
func Hashes(names []string) []byte {
	hashes := make([]string, len(names))
	for i, name := range names {
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(name))
		hashes[i] = string(hash.Sum(nil)[:3])
	}
	slices.Sort(hashes)
	return []byte(strings.Join(hashes, ""))
}
