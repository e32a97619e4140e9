package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// overrides are the --set, --patch, --pace and --hadoop flags.
type overrides struct {
	sets, patches []string
	pace          string
	// releases holds each --hadoop. The last one counts, except in diff.
	releases []string
}

func (o *overrides) register(cmd *cobra.Command) {
	addWorkloadFlag(cmd)
	cmd.Flags().StringArrayVar(&o.sets, "set", nil, "change a setting, as `KEY=VALUE`: root.etl.maxAMShare=0.6, until=60s")
	cmd.Flags().StringArrayVar(&o.patches, "patch", nil, "switch a patch, as `NAME=BOOL`: YARN-3885=false")
	cmd.Flags().StringVar(&o.pace, "pace", "", "hand out containers at this `pace`: heartbeat, as a cluster does, or instant")
	cmd.Flags().StringArrayVar(&o.releases, "hadoop", nil, hadoopHelp())
}

func hadoopHelp() string {
	return "decide as this `release` does: " + strings.Join(knob.Hadoop.Choices(), ", ")
}

func (o *overrides) empty() bool {
	return len(o.sets)+len(o.patches)+len(o.releases) == 0 && o.pace == ""
}

func (o *overrides) apply(scenario *engine.Scenario) (*engine.Scenario, error) {
	drafts := []string{scenario.Text()}
	// Patches go first, since one of them may bring the element that a --set names.
	for i, flag := range slices.Concat(o.patches, o.sets) {
		name, change := "--set", withSetting
		if i < len(o.patches) {
			name = "--patch"
			change = withPatch
		}
		text, err := change(drafts[i], flag)
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", name, phrase.Quote(flag), err)
		}
		drafts = append(drafts, text)
	}
	if o.pace != "" {
		if !slices.Contains(knob.Pace.Choices(), strings.ToLower(o.pace)) {
			return nil, fmt.Errorf("--pace must be heartbeat or instant, not %s", phrase.Quote(o.pace))
		}
		text, err := knob.Pace.Set(drafts[len(drafts)-1], o.pace)
		if err != nil {
			return nil, fmt.Errorf("--pace: %w", err)
		}
		drafts = append(drafts, text)
	}
	if len(o.releases) > 0 {
		text, err := withRelease(drafts[len(drafts)-1], o.releases[len(o.releases)-1])
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, text)
	}
	return scenario.Revise(drafts[1:], overridden)
}

func withRelease(text, version string) (string, error) {
	if err := checkRelease(version); err != nil {
		return "", err
	}
	return knob.Hadoop.Set(text, version)
}

func checkRelease(version string) error {
	if _, ok := setting.NearestRelease(version); !ok {
		return fmt.Errorf("--hadoop must be a version such as %s, not %s", setting.Reference, phrase.Quote(version))
	}
	return nil
}

func withPatch(text, flag string) (string, error) {
	name, value, _ := strings.Cut(flag, "=")
	on, err := strconv.ParseBool(strings.TrimSpace(value))
	if err != nil {
		return "", errors.New("write NAME=true or NAME=false")
	}
	k, err := knob.ParsePatch(text, strings.TrimSpace(name))
	if err != nil {
		return "", err
	}
	return k.Set(text, strconv.FormatBool(on))
}

func withSetting(text, flag string) (string, error) {
	name, value, ok := strings.Cut(flag, "=")
	if !ok {
		return "", errors.New("write KEY=VALUE")
	}
	k, err := knob.Parse(text, strings.TrimSpace(name))
	if err != nil {
		return "", err
	}
	return k.Set(text, strings.TrimSpace(value))
}
