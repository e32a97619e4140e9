package page

import "testing"

func TestPresenterKeys(t *testing.T) {
	for name, tc := range map[string]struct {
		stage Stage
		key   Key
		want  string
	}{
		"F starts":                         {NotPresenting, Key{Name: "f"}, "present"},
		"F is typed in a box":              {NotPresenting, Key{Name: "f", Focus: InText}, ""},
		"Ctrl+F is the browser's":          {NotPresenting, Key{Name: "f", Command: true}, ""},
		"Page Down scrolls the usual page": {NotPresenting, Key{Name: "pagedown"}, ""},
		"Page Down goes on from an editor": {Presenting, Key{Name: "pagedown", Focus: InSource}, "present.next"},
		"an arrow goes back":               {Presenting, Key{Name: "arrowleft", Focus: OnButton}, "present.back"},
		"with Shift it is a single step":   {Presenting, Key{Name: "arrowleft", Shift: true}, ""},
		"a slider keeps its arrows":        {Presenting, Key{Name: "arrowup", Focus: OnSlider}, ""},
		"a full stop darkens the screen":   {Presenting, Key{Name: "."}, "present.blank"},
		"a full stop is typed in a number": {Presenting, Key{Name: ".", Focus: InSource}, ""},
		"any key ends the dark, and stays": {Blanked, Key{Name: "pagedown"}, "present"},
		"Escape leaves":                    {Presenting, Key{Name: "escape"}, "present.leave"},
	} {
		if e, _ := tc.key.PresenterEvent(tc.stage); e.Action != tc.want {
			t.Errorf("%s: got %q, want %q", name, e.Action, tc.want)
		}
	}
}
