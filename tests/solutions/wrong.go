// Problem 488, with no package. It always plays the whole hand.
func findMinStep(board string, hand string) int {
	return int(math.Abs(float64(len(hand))))
}
