package tidemark.logs.check;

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
    static Grouping even(int pieces, int perBatch, boolean pauses) {
        List<List<Integer>> steps = new ArrayList<>();
        for (int first = 0; first < pieces; first += perBatch) {
            steps.add(IntStream.range(first, (int) Math.min(pieces, (long) first + perBatch))
                    .boxed()
                    .toList());
            if (pauses || first + (long) perBatch >= pieces) {
                steps.add(List.of());
            }
        }
        return new Grouping(steps, perBatch, pauses);
    }

    /** These steps, then the pieces that they leave out, then the pause that ends a run. */
    static Grouping finishing(List<List<Integer>> steps, int pieces) {
        Set<Integer> taken = steps.stream().flatMap(List::stream).collect(Collectors.toSet());
        List<List<Integer>> all = new ArrayList<>(steps);
        all.add(IntStream.range(0, pieces)
                .filter(piece -> !taken.contains(piece))
                .boxed()
                .toList());
        all.add(List.of());
        return new Grouping(all, 0, false);
    }
}
