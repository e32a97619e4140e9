package edit

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

type operation func(text string) (string, error)

func set(value any, path ...any) operation {
	return func(text string) (string, error) { return Set(text, value, path...) }
}

func add(value any, path ...any) operation {
	return func(text string) (string, error) { return Append(text, value, path...) }
}

func drop(path ...any) operation {
	return func(text string) (string, error) { return Remove(text, path...) }
}

type editCase struct {
	text string
	edit operation
	want string
}

// checkEdits runs each case as written, and as Windows editors save it.
func checkEdits(t *testing.T, cases map[string]editCase) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			saves := []func(string) string{func(text string) string { return text }}
			if strings.Contains(tc.text, "\n") {
				saves = append(saves, func(text string) string { return byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") })
			}
			for _, save := range saves {
				if got, err := tc.edit(save(tc.text)); err != nil || got != save(tc.want) {
					t.Errorf("got %q, %v\nwant %q", got, err, save(tc.want))
				}
			}
		})
	}
}

func TestSet(t *testing.T) {
	checkEdits(t, map[string]editCase{
		"a scalar keeps its comment":        {"until: 5s  # short\n", set("9s", "until"), "until: 9s  # short\n"},
		"after wide characters":             {"a: {é: 队列, b: 1}\n", set(2, "a", "b"), "a: {é: 队列, b: 2}\n"},
		"a quoted scalar":                   {"a: 'it''s' # c\nb: 1\n", set("x: y", "a"), "a: \"x: y\" # c\nb: 1\n"},
		"an empty value":                    {"a:\nb: 1\n", set(1, "a"), "a: 1\nb: 1\n"},
		"a new key at the end":              {"conf:\n    a: 1 # c\n\nuntil: 1s\n", set(true, "conf", "b"), "conf:\n    a: 1 # c\n    b: true\n\nuntil: 1s\n"},
		"a new section in its usual place":  {"yarnlab: 1\n# The matrix\nqdata: x\n", set(0.5, "conf", "k"), "yarnlab: 1\nconf:\n  k: 0.5\n# The matrix\nqdata: x\n"},
		"an empty section":                  {"conf: # none\nqdata: x\n", set(1, "conf", "k"), "conf: # none\n  k: 1\nqdata: x\n"},
		"no final line break":               {"a: 1\nb: 2", set(3, "c"), "a: 1\nb: 2\nc: 3\n"},
		"a flow mapping":                    {"nodes:\n  - {count: 1}\n", set("gpu", "nodes", 0, "label"), "nodes:\n  - {count: 1, label: gpu}\n"},
		"a flow mapping over several lines": {"a: {\n  b: 1 # c\n}\n", set(2, "a", "d"), "a: {\n  b: 1, # c\n  d: 2\n}\n"},
		"JSON stays JSON":                   {"{\n\t\"yarnlab\": 1\n}\n", set("8g", "conf", "k"), "{\n\t\"yarnlab\": 1,\n\t\"conf\": {\"k\": \"8g\"}\n}\n"},
		"JSON's own escapes":                {`{"a": "<\/b>\\/\ud83d\ude00", "c": 1}`, set(2, "c"), `{"a": "</b>\\/😀", "c": 2}`},
		"keys in any letter case":           {"Conf: {a.b: 1}\n", set(2, "conf", "a.B"), "Conf: {a.b: 1, a.B: 2}\n"},
		"lines in JSON":                     {`{"qdata": "1"}`, set("<a>\n2\n", "qdata"), `{"qdata": "<a>\n2\n"}`},
		"a block keeps its indent":          {"qdata: | # m\n    1 2\n    # 3\n\n# c\nb: 1\n", set("4\n 5\n", "qdata"), "qdata: | # m\n    4\n     5\n\n# c\nb: 1\n"},
		"a block that starts with a space":  {"qdata: |\n  1\n", set(" 4\n50\n", "qdata"), "qdata: |2\n   4\n  50\n"},
		"a scalar becomes a block":          {"qdata: x # c\nb: 1\n", set("1\n2\n", "qdata"), "qdata: | # c\n  1\n  2\nb: 1\n"},
		"an alias is copied first":          {"a: &s {m: 1}\nb: *s\n", set(2, "b", "m"), "a: &s {m: 1}\nb: {m: 2}\n"},
		"an anchor is kept":                 {"a: &s 1\nb: *s\n", set(2, "a"), "a: &s 2\nb: *s\n"},
	})
}

func TestAppendAndRemove(t *testing.T) {
	app := Map{{"name", "b"}, {"am", Map{{"memory", 1}}}}
	checkEdits(t, map[string]editCase{
		"a block item like its neighbour": {"apps:\n- name: a\nuntil: 1s\n", add(app, "apps"), "apps:\n- name: a\n- name: b\n  am: {memory: 1}\nuntil: 1s\n"},
		"a flow item like its neighbour":  {"apps:\n  - {name: a} # c\n", add(app, "apps"), "apps:\n  - {name: a} # c\n  - {name: b, am: {memory: 1}}\n"},
		"an empty list":                   {"apps: []\n", add(app, "apps"), "apps:\n  - {name: b, am: {memory: 1}}\n"},
		"a missing list":                  {"until: 1s\n", add(1, "nodes"), "nodes:\n  - 1\nuntil: 1s\n"},
		"remove a key":                    {"a: 1\nb:\n  - 2 # c\n# d\ne: 3\n", drop("b"), "a: 1\n# d\ne: 3\n"},
		"remove what is not there":        {"a: 1\n", drop("conf", "k"), "a: 1\n"},
		"remove a section's last key":     {"a: 1\nconf:\n  k: 1\nb: 2\n", drop("conf", "k"), "a: 1\nb: 2\n"},
		"remove an item's first key":      {"apps:\n  - user: u\n    name: a\n", drop("apps", 0, "user"), "apps:\n  - name: a\n"},
		"remove an item":                  {"apps:\n  - name: a\n  # b\n  - name: b\n    user: u\n", drop("apps", 1), "apps:\n  - name: a\n  # b\n"},
		"remove the only item":            {"apps:\n  - name: a\nb: 1\n", drop("apps", 0), "apps: []\nb: 1\n"},
		"remove the last JSON key":        {"{\n \"a\": 1,\n \"b\": [2]\n}\n", drop("b"), "{\n \"a\": 1\n}\n"},
		"remove the first JSON key":       {"{\n \"a\": 1,\n \"b\": [2]\n}\n", drop("a"), "{\n \"b\": [2]\n}\n"},
	})
}

func TestEditsThatCannotBeMade(t *testing.T) {
	for name, tc := range map[string]editCase{
		"broken YAML":        {"a: [", set(1, "a"), "broken YAML"},
		"deep nesting":       {"a: " + strings.Repeat("[", 5000), set(1, "a"), "limit"},
		"not a mapping":      {"<allocations/>", set(1, "a"), "not a scenario"},
		"a missing item":     {"apps: []", set(1, "apps", 3, "name"), "index 3"},
		"a key in a scalar":  {"a: 1", set(1, "a", "b"), "no mapping"},
		"an anchor in use":   {"a: &s 1\nb: *s\n", drop("a"), "would break"},
		"adding to a scalar": {"a: 1", add(1, "a"), "not a list"},
	} {
		if _, err := tc.edit(tc.text); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, tc.want)
		}
	}
}

// Whatever the style, an edit must change the data exactly as the same edit of the decoded data does.
func TestRandomEditsMeanWhatTheySay(t *testing.T) {
	starts := []string{
		"yarnlab: 1 # v\nconf:\n  a: 1\n  b: >\n    x\n    y\n\napps:\n- a: 'q'\n  b: {a: 1, b: [1, 2]}\n-   {a: two\n     words}\n# end",
		`{"conf": {"a": 1}, "apps": [{"a": "x\"", "b": {}}]}`,
		"{\n  conf: {\n    a: 1, # c\n    b: 2,\n  },\n  apps: [\n    {a: 1} # d\n  ]\n}\n",
	}
	values := []any{"", "x", "- y", "a: b # c", "l1\n  l2\n", " s\nt", "end\n\n", "null", "é\t", Map{{"a", "1"}}, List{"p", "q"}, Map{}}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := starts[seed%3]
		for range 8 {
			want := decode(t, text)
			holder := want["conf"]
			path := []any{"conf"}
			if apps := want["apps"].([]any); len(apps) > 0 && random.IntN(2) == 0 {
				i := random.IntN(len(apps))
				holder = apps[i]
				path = []any{"apps", i}
			}
			fields := holder.(map[string]any)
			key := string(rune('a' + random.IntN(3)))
			value := values[random.IntN(len(values))]
			var edit operation
			switch choice := random.IntN(6); {
			case choice == 0:
				edit = add(Map{{key, value}}, "apps")
				want["apps"] = append(want["apps"].([]any), plainData(Map{{key, value}}))
			case choice == 1 && len(path) == 2:
				apps := want["apps"].([]any)
				i := path[1].(int)
				edit = drop(path...)
				want["apps"] = append(apps[:i:i], apps[i+1:]...)
			case choice == 2 && len(fields) > 1:
				edit = drop(append(path, key)...)
				delete(fields, key)
			default:
				edit = set(value, append(path, key)...)
				fields[key] = plainData(value)
			}
			edited, err := edit(text)
			if err != nil {
				t.Fatalf("seed %d: %v %s of %q: %v", seed, path, key, text, err)
			}
			if diff := cmp.Diff(want, decode(t, edited)); diff != "" {
				t.Fatalf("seed %d: %q became %q:\n%s", seed, text, edited, diff)
			}
			text = edited
		}
	}
}

func decode(t *testing.T, text string) map[string]any {
	t.Helper()
	var top yaml.Node
	if err := yaml.Unmarshal([]byte(text), &top); err != nil {
		t.Fatal(err)
	}
	return plainData(valueOf(top.Content[0])).(map[string]any)
}

func plainData(value any) any {
	switch value := value.(type) {
	case Map:
		fields := map[string]any{}
		for _, field := range value {
			fields[field.Key] = plainData(field.Value)
		}
		return fields
	case List:
		items := []any{}
		for _, item := range value {
			items = append(items, plainData(item))
		}
		return items
	}
	return fmt.Sprint(value)
}

func TestAKeyMayFollowItsAnchorWithoutASpace(t *testing.T) {
	edited, err := Append("&a::", "x", ":")
	if err != nil || !holds(edited, "x", ":", 0) {
		t.Errorf("got %q, %v", edited, err)
	}
}

func holds(text, value string, path ...any) bool {
	doc, err := parse(text)
	return err == nil && doc.holds(value, path)
}

func FuzzSet(f *testing.F) {
	f.Add("conf:\n  a: 1 # c\nqdata: |\n  1 2\n", "a", "x\ny\n")
	f.Add(`{"conf": {"a": [1, {b: 2}]}}`, "b", "0.5")
	f.Fuzz(func(t *testing.T, text, key, value string) {
		_, _ = Remove(text, "conf", key)
		_, _ = Append(text, value, key)
		edited, err := Set(text, value, "conf", key)
		if err != nil || !utf8.ValidString(key) || !utf8.ValidString(value) {
			return
		}
		if !holds(edited, value, "conf", key) {
			t.Errorf("%q became %q, which does not hold %q", text, edited, value)
		}
	})
}
