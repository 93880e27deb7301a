package tidemark.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Cause;
import tidemark.explain.time.EventTimes;
import tidemark.job.Side;
import tidemark.rows.Values;
import tidemark.verdict.Difference;

/** A run in its own job's terms: what the terminal, the page and {@code summary.json} cannot know. */
public interface JobReport {
    /** The model's source file, for someone who has changed the rules on purpose. */
    default Optional<String> modelSource() {
        return Optional.empty();
    }

    /** Whether {@code shrink} takes this job's runs. */
    default boolean shrinks() {
        return false;
    }

    /** What these parties agree on, as a sentence. */
    String agreement(String parties);

    /** The input and the settings, as a sentence. */
    String setting(String batches);

    /** What casts doubt on the verdict, for its first lines. */
    default List<String> doubts() {
        return List.of();
    }

    /** What to call the rows with this key. */
    default String name(Map<String, @Nullable Object> key) {
        return key.values().stream().map(Values::text).map(TextTable::clip).collect(Collectors.joining(" "));
    }

    /** The verdict, if the sides differ only since they keep different clocks. */
    default Optional<String> clocks() {
        return Optional.empty();
    }

    /** Those that follow from the histories or from the model, with no trial. */
    default List<Cause> causes() {
        return List.of();
    }

    /** The partitions for which Flink still waits, if that keeps rows from it. */
    default List<String> heldBack() {
        return List.of();
    }

    /** Whether {@link #explanations} names the records that made a difference between two clocks. */
    default boolean explains(Difference difference) {
        return false;
    }

    /** The first few for the screen, which tell of the file that has all; or all, with no file. */
    default List<String> explanations(@Nullable Path all) {
        return List.of();
    }

    /** The job's paragraphs of the screen that ends a run. */
    List<List<String>> screen();

    /** What each side shows after a step of a live run, by label. */
    Map<String, Function<Side, Object>> live();

    /** A scenario step by step. */
    default List<String> trace() throws IOException {
        return List.of();
    }

    /** More fields for {@code summary.json}. */
    Map<String, Object> summary();

    /** More fields for a side in it: a record, or a map. */
    Object summary(Side side);

    /** The scripts that draw the job's sections of the page, among the resources. */
    List<String> scripts();

    /** The records that the timeline draws, unless the job's scripts bring their own. */
    default Optional<EventTimes> drawn() {
        return Optional.empty();
    }

    /** What those scripts draw. */
    Object pageData();

    Overview overview();

    /** The top of the page: a lead, warnings, a table of where each side's records went, and notes under it. */
    record Overview(List<String> lead, List<String> warnings, List<List<String>> accounts, List<String> notes) {}
}
