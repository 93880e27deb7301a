package tidemark.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.job.Job;
import tidemark.job.Rules;
import tidemark.job.Strictness;
import tidemark.rows.Schema;
import tidemark.rows.Values;

/**
 * How the rows of two tables are held against each other.
 *
 * @param key the columns that tell which rows are about the same thing
 * @param identifies whether they are known to, and are not just all the exact columns
 * @param loose the columns whose values need not be the same: some side has them in floating point, or a rule names them
 */
public record Matching(List<String> key, boolean identifies, Set<String> loose, Rules rules) {
    static Matching by(String... key) {
        return new Matching(List.of(key), true, Set.of(), Rules.NONE);
    }

    /** Where the job has no key that every side has, a row is known by all its exact values. */
    static Matching of(Job job, Strictness strictness, List<Schema> sides) {
        Set<String> loose = sides.stream()
                .flatMap(schema -> schema.columns().stream())
                .filter(column -> (!strictness.doubles() && column.type().holdsDouble())
                        || job.rules().loosens(column.lowerCase()))
                .map(Schema.Column::lowerCase)
                .collect(Collectors.toSet());
        List<String> common = new ArrayList<>(sides.get(0).names());
        sides.forEach(schema -> common.retainAll(schema.names()));
        boolean declared = !job.key().isEmpty() && common.containsAll(job.key());
        List<String> key = (declared ? job.key() : common)
                .stream().filter(name -> !loose.contains(name)).toList();
        return new Matching(key, declared && key.size() == job.key().size(), loose, job.rules());
    }

    /** Whether two values of a loose column count as equal. */
    boolean accepts(String column, @Nullable Object one, @Nullable Object other) {
        return Values.areClose(one, other) || rules.excuses(column, one, other);
    }

    /** Whether the values that it accepts for one lie next to each other, once they are sorted. */
    boolean keepsOrder(String column) {
        return !rules.ignore().contains(column) && !rules.unordered().contains(column);
    }
}
