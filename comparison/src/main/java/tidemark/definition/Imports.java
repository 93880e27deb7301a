package tidemark.definition;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files beside a program that its text may lead to. */
final class Imports {
    private static final Pattern PYTHON = Pattern.compile(
            "(?m)^\\s*(?:from\\s+(?<dots>\\.*)(?<from>[\\w.]*)\\s+)?import\\s+(?<names>\\([^)]*\\)|.*)");

    private static final Pattern JAVA_PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)");
    private static final Pattern JAVA_CLASS = Pattern.compile("\\b((?:[a-z]\\w*\\.)*+)([A-Z]\\w*)");
    private static final Pattern JAVA_ALL_OF = Pattern.compile("\\bimport\\s+([\\w.]+)\\.\\*");
    private static final Pattern JAVA_NO_CODE =
            Pattern.compile("(?s)//[^\\n]*+|/\\*.*?\\*/|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"");

    private Imports() {}

    /** Modules are looked for beside the script, or for a relative import beside the file itself. */
    static Stream<Path> ofPython(Path script, Path file, String text) {
        List<Path> files = new ArrayList<>();
        for (Matcher line = PYTHON.matcher(text); line.find(); ) {
            int dots = Objects.requireNonNullElse(line.group("dots"), "").length();
            Path root = dots == 0
                    ? script.resolveSibling("")
                    : file.resolveSibling("../".repeat(dots - 1)).normalize();
            for (String name : line.group("names").split(",", -1)) {
                Path module = root;
                for (String part : (Objects.requireNonNullElse(line.group("from"), "") + "."
                                + name.replaceFirst("(?s)^[\\s(]*([\\w.]*).*", "$1"))
                        .split("\\.", -1)) {
                    module = module.resolve(part);
                    files.addAll(
                            part.isEmpty()
                                    ? List.of()
                                    : List.of(module.resolveSibling(part + ".py"), module.resolve("__init__.py")));
                }
            }
        }
        return files.stream();
    }

    /** Classes are looked for in the file's own folder, and under the root that its package implies. */
    static Stream<Path> ofJava(Path file, String text) {
        String code = JAVA_NO_CODE.matcher(text).replaceAll(" ");
        Matcher own = JAVA_PACKAGE.matcher(code);
        Path root = file.resolveSibling(own.find() ? own.group(1).replaceAll("\\w+\\.?", "../") : "")
                .normalize();
        List<Path> packages = Stream.concat(
                        Stream.of(file.resolveSibling("")),
                        JAVA_ALL_OF
                                .matcher(code)
                                .results()
                                .map(all -> root.resolve(all.group(1).replace('.', '/'))))
                .toList();
        return JAVA_CLASS
                .matcher(code)
                .results()
                .flatMap(name -> (name.group(1).isEmpty()
                                ? packages.stream()
                                : Stream.of(root.resolve(name.group(1).replace('.', '/'))))
                        .map(folder -> folder.resolve(name.group(2) + ".java")))
                .distinct();
    }
}
