// Package edit changes a scenario's text in place. Each edit rewrites only the bytes that it must, so comments,
// layout, line endings and the choice of block, flow or JSON style survive.
//
// A path is a list of mapping keys (string) and list indexes (int), from the top of the document.
// Code outside the engine reaches these edits through scenario.Document.
package edit

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
)

// Set puts value at path, creating the mappings that lead to it. A value is a Map, a List or a scalar; a string of
// several lines becomes a literal block where the style allows one.
func Set(text string, value any, path ...any) (string, error) {
	edited, err := put(text, value, path)
	want, isText := value.(string)
	if !isText {
		return textOf(edited, err)
	}
	if err != nil || !edited.holds(want, path) {
		// A literal block runs on into an indented comment or blank line below it; a quoted string does not.
		edited, err = put(text, verbatim(yamltree.Quote(want)), path)
	}
	if err == nil && !edited.holds(want, path) {
		return "", errors.New("this part of the text is laid out in a way that can only be edited by hand")
	}
	return textOf(edited, err)
}

func put(text string, value any, path []any) (*document, error) {
	return change(text, path, func(doc *document, at place, rest []any) (string, error) {
		nested, err := nest(value, rest)
		switch {
		case err != nil:
			return "", err
		case len(rest) == 0 || isNull(at.node):
			return doc.replace(at, nested), nil
		case at.node.Kind == yaml.MappingNode:
			return doc.addField(at, nested.(Map)[0]), nil
		}
		return "", fmt.Errorf("line %d: there is no mapping to hold %v", at.node.Line, rest[0])
	})
}

// Append adds value to the end of the list at path, creating the list if there is none.
func Append(text string, value any, path ...any) (string, error) {
	return textOf(change(text, path, func(doc *document, at place, rest []any) (string, error) {
		switch {
		case len(rest) > 0 || isNull(at.node):
			return Set(text, List{value}, path...)
		case at.node.Kind == yaml.AliasNode:
			return Append(doc.expand(at), value, path...)
		case at.node.Kind != yaml.SequenceNode:
			return "", fmt.Errorf("line %d: this is not a list", at.node.Line)
		}
		return doc.addItem(at, value), nil
	}))
}

// Remove deletes the key or list item at path, if it is there. A mapping left empty goes with its last key.
func Remove(text string, path ...any) (string, error) {
	return textOf(change(text, path, func(doc *document, at place, rest []any) (string, error) {
		if len(rest) > 0 {
			return text, nil
		}
		for at.isOnlyChild() && at.key() != nil && at.parent.key() != nil {
			at = *at.parent
		}
		return doc.remove(at), nil
	}))
}

// change walks as far along path as the text goes, lets apply edit there, and parses the result.
func change(text string, path []any, apply func(doc *document, at place, rest []any) (string, error)) (*document, error) {
	if len(path) == 0 {
		return nil, errors.New("an edit needs a path")
	}
	doc, err := parse(text)
	if err != nil {
		return nil, err
	}
	at, rest := doc.walk(path)
	// An edit below an alias must not reach the anchor's other users, so the alias becomes a copy first.
	for at.node.Kind == yaml.AliasNode && len(rest) > 0 {
		doc, err = parse(doc.expand(at))
		if err != nil {
			return nil, err
		}
		at, rest = doc.walk(path)
	}
	text, err = apply(doc, at, rest)
	if err != nil {
		return nil, err
	}
	doc, err = parse(text)
	if err != nil {
		return nil, fmt.Errorf("this edit would break the text: %w", err)
	}
	return doc, nil
}

func textOf(doc *document, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return doc.text, nil
}

// nest wraps value in one mapping for each key of path.
func nest(value any, path []any) (any, error) {
	for i := len(path) - 1; i >= 0; i-- {
		key, ok := path[i].(string)
		if !ok {
			return nil, fmt.Errorf("the list has no item at index %v", path[i])
		}
		value = Map{{key, value}}
	}
	return value, nil
}
