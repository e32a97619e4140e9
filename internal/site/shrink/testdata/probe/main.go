// Probe uses each part of Go's runtime that reads a function's tables, or that suspends and resumes a function.
// It prints what it finds, and ends with a panic.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"time"
)

type node struct {
	next  *node
	value int
}

func (n node) Value() int { return n.value }

// sum grows the stack, and collects garbage while only the stack holds the nodes.
func sum(depth int, outer *node) int {
	onStack := node{next: &node{value: depth}, value: outer.value}
	if depth%5000 == 0 {
		runtime.GC()
	}
	garbage = &node{value: -1}
	if depth == 0 {
		return 0
	}
	return sum(depth-1, &onStack) + onStack.next.value + outer.value
}

var garbage *node

func recovered(fail func()) (cause any) {
	held := &node{value: 7}
	defer func() {
		runtime.GC()
		cause = fmt.Sprint(recover() != nil, held.value)
	}()
	fail()
	return nil
}

func inTurns() (total int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for n := range 10 {
			defer time.Sleep(time.Millisecond)
			numbers <- n
		}
	}()
	for n := range numbers {
		if n%3 != 0 {
			total += n
		}
	}
	return total
}

func throughReflection() int {
	double := reflect.MakeFunc(reflect.TypeFor[func(*node) int](), func(in []reflect.Value) []reflect.Value {
		sum(10_000, &node{})
		return []reflect.Value{reflect.ValueOf(2 * in[0].Interface().(*node).value)}
	})
	return double.Interface().(func(*node) int)(&node{value: 21})
}

var (
	none      *node
	noneAsAny interface{ Value() int } = none
	zero      int
)

func main() {
	fmt.Println("stack", sum(20_000, &node{value: 1}))
	fmt.Println("panic", recovered(func() { panic("asked for") }))
	fmt.Println("nil", recovered(func() { none.value++ }))
	fmt.Println("nil receiver", recovered(func() { noneAsAny.Value() }))
	fmt.Println("index", recovered(func() { _ = []int{}[zero] }))
	fmt.Println("division", recovered(func() { zero = 1 / zero }))
	fmt.Println("goroutines", inTurns())
	fmt.Println("reflection", throughReflection())
	fmt.Println("callers", runtime.Callers(0, make([]uintptr, 10)))
	panic("the last words")
}
