package tidemark.explain.functions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tidemark.explain.cause.Sentence;
import tidemark.explain.sql.Script;
import tidemark.explain.sql.SqlExpression;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.rows.Type;

/** An entry of the table, written out for a call on each side that needs it. */
record Mend(KnownDifference entry, Map<Side, SqlExpression> calls, Map<Side, String> texts) {
    /** The likeliest first. One that needs a side whose SQL is not at hand is left out. */
    static List<Mend> of(
            List<KnownDifference> table,
            List<Side> sides,
            Map<Side, SqlExpression> calls,
            Function<SqlExpression, Optional<Type>> types) {
        SqlExpression call = calls.values().iterator().next();
        List<Mend> mends = new ArrayList<>();
        table.stream()
                .filter(entry -> entry.hasShapeOf(call) && entry.likeness(call, types) > -50)
                .sorted(Comparator.comparingInt(entry -> -entry.likeness(call, types)))
                .forEach(entry -> {
                    Map<Side, String> texts = new LinkedHashMap<>();
                    calls.forEach(
                            (side, own) -> entry.mend(side.engine(), own).ifPresent(text -> texts.put(side, text)));
                    if (!texts.isEmpty()
                            && sides.stream()
                                    .allMatch(side -> texts.containsKey(side)
                                            || !entry.mends().containsKey(side.engine()))
                            && mends.stream().noneMatch(other -> other.texts.equals(texts))) {
                        mends.add(new Mend(entry, calls, texts));
                    }
                });
        return mends;
    }

    List<Side> sides() {
        return List.copyOf(texts.keySet());
    }

    Job applyTo(Job job) {
        Job mended = job;
        for (Map.Entry<Side, String> text : texts.entrySet()) {
            Side side = text.getKey();
            mended = mended.with(
                    side,
                    Script.of(job.source(side), side.engine(), "")
                            .replacing(requireNonNull(calls.get(side)), text.getValue()));
        }
        return mended;
    }

    Sentence why() {
        return Sentence.of("cause.plain", entry.why());
    }

    /** The last line says what came of trying it. */
    List<Sentence> help(Job job, Sentence outcome) {
        Map<String, List<String>> files = new LinkedHashMap<>();
        texts.forEach((side, text) -> files.computeIfAbsent(text, first -> new ArrayList<>())
                .add(job.source(side).fileName()));
        List<Sentence> help = new ArrayList<>();
        files.forEach((text, names) -> help.add(Sentence.of("help.write", names, text)));
        help.add(outcome);
        return help;
    }
}
