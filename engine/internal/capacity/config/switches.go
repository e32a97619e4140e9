package config

import (
	"fmt"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Switch is the state of a patch.
type Switch struct {
	On bool
	// Setting is for decisions to cite. It is nil while the switch is as in the reference release, and explains nothing.
	Setting *report.Setting
}

// Switches are the patches that the scheduler's rules read while it runs. Package setting says what each one does.
type Switches struct {
	Weights, AbsoluteFractions, CapacityVectors                     Switch
	TemplateLabels, AbsoluteTemplates, TemplatesSeeCluster          Switch
	FlexibleQueues, CreationWithoutMapping, EarlyQueueCreation      Switch
	FullPaths, MappingEngine, MappedPaths                           Switch
	AbsoluteMaxApps, MaxAppsByLabel, QueueAllocationChecked         Switch
	AMsFitEachResource, AMLimitKeepsGuarantee                       Switch
	PendingUsersLeftOut, UnlimitedUsers, ZeroGuaranteeUsers         Switch
	BlockedHeadroom, HeadroomInEachResource, NodeFitsEachResource   Switch
	LabelReservationsTraded, ReservedNodeRests, RequestsBeforeNodes Switch
	UnreserveByAnyResource                                          Switch
	FairOrderByStart, TiesByResources, ReservationsKeepLabel        Switch
	OversizeDiagnostic, StopAndRemove, RestartDraining              Switch
	TakenNameDiagnostic, FailedRefreshUndone, PartitionMetrics      Switch

	// OlderMappings places apps while MappingEngine is off.
	OlderMappings placement.Older
}

func (c *Config) readSwitches() {
	read := func(p *setting.Patch) Switch {
		state := Switch{On: c.has(p)}
		if state.On != setting.Reference.Has(p) {
			state.Setting = c.conf.Patch(p).Setting
		}
		return state
	}
	c.Has = Switches{
		UnreserveByAnyResource:  read(setting.UnreserveByAnyResource),
		Weights:                 read(setting.QueueWeights),
		FullPaths:               read(setting.FullQueuePaths),
		AbsoluteFractions:       read(setting.AbsoluteFractions),
		TemplateLabels:          read(setting.TemplateLabels),
		AbsoluteTemplates:       read(setting.AbsoluteTemplates),
		TemplatesSeeCluster:     read(setting.TemplatesSeeCluster),
		FlexibleQueues:          read(setting.FlexibleQueues),
		CreationWithoutMapping:  read(setting.CreationWithoutMapping),
		EarlyQueueCreation:      read(setting.EarlyQueueCreation),
		MappingEngine:           read(setting.MappingEngine),
		MappedPaths:             read(setting.MappedPaths),
		AbsoluteMaxApps:         read(setting.AbsoluteMaxApps),
		MaxAppsByLabel:          read(setting.MaxAppsByLabel),
		QueueAllocationChecked:  read(setting.QueueAllocationChecked),
		AMsFitEachResource:      read(setting.AMsFitEachResource),
		AMLimitKeepsGuarantee:   read(setting.AMLimitKeepsGuarantee),
		PendingUsersLeftOut:     read(setting.PendingUsersLeftOut),
		UnlimitedUsers:          read(setting.UnlimitedUsers),
		ZeroGuaranteeUsers:      read(setting.ZeroGuaranteeUsers),
		BlockedHeadroom:         read(setting.BlockedHeadroom),
		HeadroomInEachResource:  read(setting.HeadroomInEachResource),
		NodeFitsEachResource:    read(setting.NodeFitsEachResource),
		LabelReservationsTraded: read(setting.LabelReservationsTraded),
		ReservedNodeRests:       read(setting.ReservedNodeRests),
		RequestsBeforeNodes:     read(setting.RequestsBeforeNodes),
		FairOrderByStart:        read(setting.FairOrderByStart),
		ReservationsKeepLabel:   read(setting.ReservationsKeepLabel),
		TiesByResources:         read(setting.TiesByResources),
		OversizeDiagnostic:      read(setting.OversizeDiagnostic),
		StopAndRemove:           read(setting.StopAndRemove),
		RestartDraining:         read(setting.RestartDraining),
		CapacityVectors:         read(setting.CapacityVectors),
		TakenNameDiagnostic:     read(setting.TakenNameDiagnostic),
		FailedRefreshUndone:     read(setting.FailedRefreshUndone),
		PartitionMetrics:        read(setting.PartitionMetrics),
		OlderMappings: placement.Older{
			SecondaryGroups: c.has(setting.SecondaryGroupMappings),
			GroupParents:    c.has(setting.GroupParentMappings),
			NamedUserGroups: c.has(setting.NamedUserGroupMappings),
			FullPaths:       c.has(setting.FullQueuePaths),
			ChecksTargets:   c.has(setting.CheckedMappings),
		},
	}
}

func (c *Config) has(p *setting.Patch) bool { return c.scenario.Has(p) }

// require refuses a setting unless the patch that allows it is on.
func (c *Config) require(p *setting.Patch, s *report.Setting, format string, args ...any) {
	if !c.has(p) {
		c.refuse(s, "%s refuses this: %s", c.scenario.Without(p), fmt.Sprintf(format, args...))
	}
}
