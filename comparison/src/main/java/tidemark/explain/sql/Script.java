package tidemark.explain.sql;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.job.Job;
import tidemark.job.Pairing;
import tidemark.job.Side;
import tidemark.job.Source;

/** The {@code SELECT}s of a side: those of its SQL file, or those that a program has in its strings. */
public record Script(Source source, List<Select> selects) {
    private static final Pattern STRING = Pattern.compile("(?s)\"\"\"(.*?)\"\"\"|\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"");

    public static Script of(Job job, Side side) {
        return of(
                job.source(side),
                side.engine(),
                job.pairing().map(Pairing::name).orElse(""));
    }

    /** Of several {@code INSERT}s, only those that name the output count, if any does. */
    public static Script of(Source source, Side.Engine engine, String output) {
        String text = source.text();
        List<List<Token>> statements = new ArrayList<>();
        if (source.isSql()) {
            statements.addAll(Token.split(Token.of(text, 0, text.length(), engine), ";"));
        } else {
            STRING.matcher(text).results().forEach(string -> {
                int group = string.group(1) != null ? 1 : 2;
                statements.add(Token.of(text, string.start(group), string.end(group), engine));
            });
        }
        statements.removeIf(List::isEmpty);
        Predicate<List<Token>> inserts = statement -> statement.stream().anyMatch(token -> token.is("insert"));
        Predicate<List<Token>> named = statement -> statement.stream()
                .takeWhile(token -> !token.is("select"))
                .anyMatch(token -> token.word().equalsIgnoreCase(output));
        if (statements.stream().anyMatch(inserts.and(named))) {
            statements.removeIf(inserts.and(named.negate()));
        }
        List<Select> selects = new ArrayList<>();
        StringBuilder before = new StringBuilder();
        for (List<Token> statement : statements) {
            collect(text, before.toString(), statement, selects);
            if (statement.get(0).is("create", "alter", "drop", "use", "set", "reset", "add")) {
                before.append(
                                text,
                                statement.get(0).start(),
                                statement.get(statement.size() - 1).end())
                        .append(";\n");
            }
        }
        return new Script(source, selects);
    }

    /** Each after those that it holds. */
    private static void collect(String text, String before, List<Token> tokens, List<Select> selects) {
        int with = -1;
        String scope = before;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            with = token.is("with")
                            && at + 1 < tokens.size()
                            && tokens.get(at + 1).isName()
                    ? token.start()
                    : token.is("select") ? -1 : with;
            collect(text, scope, token.inner(), selects);
            if (with >= 0 && token.isQuery()) {
                scope = before + text.substring(with, token.end()) + "\n";
            }
        }
        for (List<Token> part : Token.split(tokens, "union", "except", "intersect")) {
            List<Token> query =
                    part.stream().dropWhile(token -> !token.is("select")).toList();
            int end = IntStream.range(1, query.size())
                    .filter(at -> query.get(at - 1).is("on") && query.get(at).is("conflict"))
                    .map(at -> at - 1)
                    .findFirst()
                    .orElse(query.size());
            Select.of(text, scope, query.subList(0, end)).ifPresent(selects::add);
        }
    }

    /**
     * The calls on which some of the output's columns depend, through any views.
     *
     * @param columns all of the output's, in order
     * @param rowsDiffer whether the conditions count even where nothing is aggregated
     */
    public List<Call> behind(List<String> columns, Predicate<String> wanted, boolean rowsDiffer) {
        List<Call> calls = new ArrayList<>();
        Map<String, Optional<String>> needed = new HashMap<>();
        columns.stream().filter(wanted).forEach(name -> needed.put(name, Optional.of(name)));
        boolean conditionsCount = rowsDiffer || selects.stream().anyMatch(Select::aggregates);
        for (int at = selects.size() - 1; at >= 0; at--) {
            Select select = selects.get(at);
            Map<SqlExpression, Optional<String>> roots = new LinkedHashMap<>();
            boolean byPlace = at == selects.size() - 1 && select.items().size() == columns.size();
            for (int place = 0; place < select.items().size(); place++) {
                Select.Item item = select.items().get(place);
                Optional<String> column = needed.get(byPlace ? columns.get(place) : item.name());
                if (column != null) {
                    roots.put(item.expression(), column);
                }
            }
            select.conditions().stream()
                    .filter(any -> conditionsCount)
                    .forEach(each -> roots.put(each, Optional.empty()));
            roots.forEach((root, column) -> {
                calls.addAll(Call.in(select, root, column.orElse(null)));
                root.columns().forEach(used -> needed.putIfAbsent(used.name(), column));
            });
        }
        return calls;
    }

    /** Every call, as if each column and the number of rows were in doubt. */
    public List<Call> all() {
        return selects.stream()
                .flatMap(select ->
                        Stream.concat(
                                select.conditions().stream().flatMap(each -> Call.in(select, each, null).stream()),
                                select.items().stream()
                                        .flatMap(item -> Call.in(
                                                select,
                                                item.expression(),
                                                item.name().isEmpty() ? null : item.name())
                                                .stream())))
                .toList();
    }

    /** With this in the place of the call, wherever the same call stands. */
    public Source replacing(SqlExpression call, String other) {
        StringBuilder text = new StringBuilder(source.text());
        String written = source.isSql() ? other : other.replace("\\", "\\\\");
        selects.stream()
                .flatMap(Select::expressions)
                .flatMap(SqlExpression::parts)
                .filter(part -> part.key().equals(call.key()))
                .sorted(Comparator.comparingInt(part -> -part.start()))
                .forEach(part -> text.replace(part.start(), part.end(), "(" + written + ")"));
        return source.withText(text.toString());
    }

    public String place(SqlExpression part) {
        return source.place(source.lineAt(part.start()));
    }
}
