package config

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Unit is the form in which one resource of a capacity is written. Units are shared out in this order.
type Unit uint8

// The units.
const (
	Unwritten Unit = iota
	ByAmount
	ByPercent
	ByWeight
)

// Vector is a capacity for memory and one for vcores.
type Vector [2]Term

// Term is one resource of a Vector.
type Term struct {
	N    float32
	Unit Unit
	// whole is N where that is an amount; a float32 cannot hold every one.
	whole int64
}

func uniform(n float32, unit Unit) Vector { return Vector{{N: n, Unit: unit}, {N: n, Unit: unit}} }

// resources is the vector as legacy mode reads it: amounts only, and nothing without memory.
func (v Vector) resources() resource.Amount {
	if v[0].whole == 0 || v[0].Unit == ByPercent || v[1].Unit == ByPercent {
		return resource.Amount{}
	}
	return resource.Of(v[0].whole, v[1].whole)
}

const mebibyte = 1 << 20

// Hadoop's units, in bytes. The plain letters are decimal.
var unitSizes = map[string]float64{
	"": mebibyte, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15, "Ki": 1 << 10, "Mi": mebibyte, "Gi": 1 << 30, "Ti": 1 << 40, "Pi": 1 << 50,
}

// readVector reads [memory=8Gi,vcores=4], where each value may also be a percentage or a weight.
func (c *Config) readVector(v conf.Value) Vector {
	inside, closed := strings.CutSuffix(strings.ReplaceAll(v.Value[1:], " ", ""), "]")
	if !closed {
		c.refuse(v.Setting, "%s lacks its closing ]", v.Key)
	}
	vector := uniform(0, ByAmount)
	for pair := range strings.SplitSeq(inside, ",") {
		switch name, value, _ := strings.Cut(pair, "="); name {
		case "memory", "memory-mb":
			vector[0] = c.readTerm(v, value)
		case "vcores":
			vector[1] = c.readTerm(v, value)
		case "":
		default:
			c.warn(report.Unmodelled, v.Setting, "%s names the resource %s; only memory and vcores are modelled", v.Key, name)
		}
	}
	if vector[0].N == 0 {
		return Vector{}
	}
	return vector
}

func (c *Config) readTerm(v conf.Value, text string) Term {
	digits := strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '%' })
	suffix := text[len(digits):]
	n, ok := conf.ParseFloat(digits, 64)
	size, sized := unitSizes[suffix]
	amount := calc.Long(n * size / mebibyte)
	switch {
	case !ok || n < 0 || sized && (strings.Contains(digits, ".") || amount > limit.Amount*limit.Nodes):
		c.refuse(v.Setting, "%s holds %q, which is not a whole amount such as 8192 or 8Gi", v.Key, text)
	case sized:
		return Term{float32(amount), ByAmount, amount}
	case suffix != "%" && suffix != "w":
		c.warn(report.Ignored, v.Setting, "%s holds %q, which Hadoop takes as none because it knows no unit %s; write Mi, Gi or Ti", v.Key, text, suffix)
	case c.LegacyMode:
		c.warn(report.Ignored, v.Setting, "%s holds %q, which Hadoop reads only when %s is false", v.Key, text, setting.LegacyQueueMode.Key)
		fallthrough
	default:
		if suffix == "%" {
			return Term{N: float32(n), Unit: ByPercent}
		}
		return Term{N: float32(n), Unit: ByWeight}
	}
	return Term{Unit: ByAmount}
}

func (q *Queue) readMaxAllocation() {
	c, most := q.config, q.config.MaxAllocation
	if q.Parent != nil {
		most = q.Parent.MaxAllocation
	}
	if both := q.Get(setting.QueueMaximumAllocation); both.Value != "" {
		most = Allocation{c.readResourceList(both), both.Setting, both.Setting}
	} else {
		if v := q.Get(setting.QueueMaximumAllocationMB); v.IsSet() && v.Value != "-1" {
			most.Memory, most.MemorySetting = int64(c.whole(v).N), v.Setting
		}
		if v := q.Get(setting.QueueMaximumAllocationVCores); v.IsSet() && v.Value != "-1" {
			most.VCores, most.VCoresSetting = int64(c.whole(v).N), v.Setting
		}
	}
	if q.MaxAllocation = most; q.Parent != nil && most == q.Parent.MaxAllocation {
		return
	}
	if most.Memory > c.MaxAllocation.Memory {
		c.refuse(most.MemorySetting, "%s allows containers of %d MB, above the cluster's %s of %d",
			q.Path, most.Memory, setting.MaximumAllocationMB.Key, c.MaxAllocation.Memory)
	}
	if most.VCores > c.MaxAllocation.VCores {
		c.refuse(most.VCoresSetting, "%s allows containers of %d vcores, above the cluster's %s of %d",
			q.Path, most.VCores, setting.MaximumAllocationVCores.Key, c.MaxAllocation.VCores)
	}
}

// readResourceList reads memory-mb=4G,vcores=2. What it leaves out is 0, not the parent's.
func (c *Config) readResourceList(v conf.Value) (amount resource.Amount) {
	for _, pair := range v.List() {
		name, value, _ := strings.Cut(pair, "=")
		digits := strings.TrimRight(value, "mMgG")
		n, err := strconv.ParseUint(strings.TrimSpace(digits), 10, 31)
		if err != nil || len(value) > len(digits)+1 {
			c.refuse(v.Setting, "%s holds %q; write it as memory-mb=4096,vcores=2", v.Key, pair)
		}
		switch name {
		case "memory", "memory-mb":
			if amount.Memory = int64(n); strings.EqualFold(value[len(digits):], "g") {
				amount.Memory *= 1024
			}
		case "vcores":
			amount.VCores = int64(n)
		default:
			c.warn(report.Unmodelled, v.Setting, "%s names the resource %s; only memory and vcores are modelled", v.Key, name)
		}
	}
	return amount
}
