package tidemark.course.logs.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One way in which a job may have taken the input's pieces, which are its files unless those were cut.
 *
 * @param steps the pieces of each step, by their place; none for a pause
 * @param piecesPerBatch 0 if the batches were given one by one
 */
public record Grouping(List<List<Integer>> steps, int piecesPerBatch, boolean pauses) {
    static Grouping even(List<Integer> order, int perBatch, boolean pauses) {
        List<List<Integer>> steps = new ArrayList<>();
        for (long first = 0; first < order.size(); first += perBatch) {
            steps.add(order.subList((int) first, (int) Math.min(order.size(), first + perBatch)));
            if (pauses || first + perBatch >= order.size()) {
                steps.add(List.of());
            }
        }
        return new Grouping(steps, perBatch, pauses);
    }

    /** These steps, then the pieces that they leave out, then the pause that ends a run. */
    static Grouping finishing(List<List<Integer>> steps, int pieces) {
        Set<Integer> taken = steps.stream().flatMap(List::stream).collect(Collectors.toSet());
        List<List<Integer>> all = new ArrayList<>(steps);
        all.add(inOrder(pieces).stream().filter(piece -> !taken.contains(piece)).toList());
        all.add(List.of());
        return new Grouping(all, 0, false);
    }

    static List<Integer> inOrder(int pieces) {
        return IntStream.range(0, pieces).boxed().toList();
    }

    boolean isInOrder() {
        List<Integer> order = steps.stream().flatMap(List::stream).toList();
        return order.equals(inOrder(order.size()));
    }
}
