// Problem 293, with a package, a main, a missing import and a nil result.
package leetcode

import "fmt"

type time struct{ Next int }

func generatePossibleNextMoves(row string) (boards []string) {
	list := time{Next: 2}
	for at := range row {
		if strings.HasPrefix(row[at:], "++") {
			boards = append(boards, row[:at]+"--"+row[min(at+list.Next, len(row)):])
		}
	}
	fmt.Print(boards)
	return boards
}

func main() {
	generatePossibleNextMoves("++")
}
