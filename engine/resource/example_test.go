package resource_test

import (
	"fmt"

	"github.com/yarnlab/yarnlab/engine/resource"
)

func ExampleAmount_FitsIn() {
	free := resource.Of(8192, 4).Sub(resource.Of(1024, 1).Times(3))
	fmt.Println(free)
	fmt.Println(resource.Of(4096, 1).FitsIn(free), resource.Of(1024, 2).FitsIn(free))
	// Output:
	// <memory:5120, vCores:1>
	// true false
}

func ExampleAmount_MinEach() {
	fmt.Println(resource.Of(8192, 1).MinEach(resource.Of(1024, 4)))
	// Output: <memory:1024, vCores:1>
}

func ExampleAmount_NonNegative() {
	fmt.Println(resource.Of(1024, 4).Sub(resource.Of(2048, 1)).NonNegative())
	// Output: <memory:0, vCores:3>
}

func ExampleAmount_Zip() {
	roundUp := func(n, step int64) int64 { return (n + step - 1) / step * step }
	fmt.Println(resource.Of(1500, 3).Zip(resource.Of(1024, 2), roundUp))
	// Output: <memory:2048, vCores:4>
}

func ExampleKindsOf() {
	node := resource.Of(8192, 4).With(resource.GPU, 2)
	for _, kind := range resource.KindsOf(node) {
		fmt.Println(kind, node.Get(kind), node.With(kind, 0))
	}
	// Output:
	// memory-mb 8192 <memory:0, vCores:4, yarn.io/gpu: 2>
	// vcores 4 <memory:8192, vCores:0, yarn.io/gpu: 2>
	// yarn.io/gpu 2 <memory:8192, vCores:4>
}
