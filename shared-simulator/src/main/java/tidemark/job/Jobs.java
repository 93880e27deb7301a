package tidemark.job;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import tidemark.notation.Names;

/** The registry of the jobs that come with Tidemark. {@code META-INF/services} names them. */
public final class Jobs {
    /** In the course's order, each with its default settings. */
    public static final List<BuiltIn> ALL = ServiceLoader.load(BuiltIn.class, Job.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    /** What a job jar runs when it is given no job. */
    public static final BuiltIn USUAL = ALL.get(ALL.size() - 1);

    private Jobs() {}

    public static Optional<BuiltIn> find(String name) {
        return ALL.stream()
                .filter(job -> job.names().contains(name.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    public static BuiltIn parse(String name) {
        return find(name).orElseGet(() -> Names.parse("job", ALL, Job::name, name));
    }
}
