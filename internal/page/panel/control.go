package panel

import (
	"errors"
	"regexp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/page"
)

// change is an unbroken run of edits by one control, with the text before its first and after its last.
type change struct{ control, before, after string }

// change applies a control's value to the text as it was before that control was touched. So the values that typing
// or dragging passes through leave no trace, and going back to the first value gives back the first text.
func (f *frame) change(control string, edit func(*scenario.Document) (string, error)) error {
	run := f.session.change
	if run.control != control || run.after != f.Text {
		run = change{control: control, before: f.Text}
	}
	text, err := edit(scenario.Read(run.before))
	if err != nil {
		return err
	}
	run.after = text
	f.session.change = run
	f.Text = text
	return nil
}

// argOf names a knob in an event. A property's key holds its queue already, and an element's has no dot.
func argOf(k knob.Knob) string {
	if k.Queue == "" {
		return k.Key
	}
	return k.Key + "@" + k.Queue
}

func knobOf(arg string) knob.Knob {
	if key, queue, _ := strings.Cut(arg, "@"); !strings.Contains(key, ".") {
		return knob.Knob{Key: key, Queue: queue}
	}
	return knob.Knob{Key: arg}
}

// setSetting is the action of every control of a setting. An empty value removes the setting.
func setSetting(f *frame, e page.Event) error {
	k := knobOf(e.Arg)
	p := k.Property()
	if p == nil {
		return errors.New("there is no such setting")
	}
	value := withDecimalPoint(p, strings.TrimSpace(e.Value))
	return f.change(e.Arg, func(document *scenario.Document) (string, error) {
		was := k.In(document)
		wasSet := was.Origin == report.Written
		// A switch or a list cannot be emptied, so choosing what was in force anyway stands for that.
		isChosenBack := len(k.Choices()) > 0 && strings.EqualFold(value, was.Value)
		switch {
		case isChosenBack, value == "" && !wasSet:
			return document.Text(), nil
		case p == setting.QueueCapacity:
			return document.SetCapacity(k.Owner(), value)
		case value == "":
			return k.Clear(document.Text())
		}
		return k.Set(document.Text(), value)
	})
}

// slideWeight is for the slider of a capacity such as 2w, which gives only the number.
func slideWeight(f *frame, e page.Event) error {
	e.Value += "w"
	return setSetting(f, e)
}

// clearSetting is for the button that goes away with the setting, and so hands the focus to the control.
func clearSetting(f *frame, e page.Event) error {
	f.focus(settingID(knobOf(e.Arg)))
	return setSetting(f, page.Event{Arg: e.Arg})
}

// decimalComma leaves out 1,000, which may be a thousand.
var decimalComma = regexp.MustCompile(`^-?(0,\d*|\d+,(\d{0,2}|\d{4,}))$`)

// withDecimalPoint reads 0,5 as 0.5 where a setting is a number.
func withDecimalPoint(p *setting.Property, value string) string {
	isNumber := p.Kind == setting.Number || p.Kind == setting.Resources && p.Step > 0
	if isNumber && decimalComma.MatchString(value) {
		return strings.Replace(value, ",", ".", 1)
	}
	return value
}

func isTrue(text string) bool {
	text = strings.ToLower(text)
	return text == "true" || text == "on" || text == "yes"
}

// focus moves the focus to an element of the form, and scrolls to it.
func (f *frame) focus(id string) { f.effects.Reveal = &page.Place{ID: id} }
