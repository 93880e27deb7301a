package tidemark.installation;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.maven.settings.io.DefaultSettingsReader;
import org.apache.maven.settings.io.SettingsReader;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.ArtifactTransferException;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.util.artifact.JavaScopes;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;

/** Fetches an engine as Maven would: through the user's settings, with their mirrors, proxies, servers and local repository. */
final class MavenFetch extends AbstractTransferListener {
    private static final long MEGABYTES_BETWEEN_NOTES = 50;

    private final EngineVersion version;
    private final Preparation preparation;
    private long bytes;

    private MavenFetch(EngineVersion version, Preparation preparation) {
        this.version = version;
        this.preparation = preparation;
    }

    static List<Artifact> artifacts(EngineVersion version, Preparation preparation) {
        preparation.tell(Preparation.Stage.FETCHING, version.toString(), 0);
        ContextOverrides settings = ContextOverrides.create()
                .withUserSettings(true)
                // Neither is a miss remembered, nor does an engine's own POM choose where to look.
                .snapshotUpdatePolicy(ContextOverrides.SnapshotUpdatePolicy.ALWAYS)
                .ignoreArtifactDescriptorRepositories(true)
                .configProperties(Map.of("aether.dependencyCollector.impl", "bf"))
                .transferListener(new MavenFetch(version, preparation))
                .build();
        try (Context maven = read(() -> new StandaloneStaticRuntime().create(settings))) {
            DefaultRepositorySystemSession session = new DefaultRepositorySystemSession(maven.repositorySystemSession())
                    .setOffline(read(() -> isOffline(maven.mavenUserHome().settingsXml())))
                    // With a POM missing, its artifact would come without its libraries.
                    .setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(false, false));
            CollectRequest wanted = new CollectRequest(dependencies(version), List.of(), maven.remoteRepositories());
            return maven
                    .repositorySystem()
                    .resolveDependencies(
                            session,
                            new DependencyRequest(wanted, DependencyFilterUtils.classpathFilter(JavaScopes.RUNTIME)))
                    .getArtifactResults()
                    .stream()
                    .map(ArtifactResult::getArtifact)
                    .filter(artifact -> artifact.getExtension().equals("jar"))
                    .toList();
        } catch (DependencyResolutionException failure) {
            throw refusal(version, failure);
        }
    }

    /** A parser's message quotes the text around the mistake, which may be a password. */
    private static <T> T read(Callable<T> settings) {
        try {
            return settings.call();
        } catch (Exception malformed) {
            throw new Refusal(
                    "Your Maven settings, in ~/.m2/settings.xml, cannot be read. Maven itself tells where the mistake is.");
        }
    }

    /** The one setting that the library does not apply. */
    private static boolean isOffline(Path settings) throws IOException {
        return Files.exists(settings)
                && new DefaultSettingsReader()
                        .read(settings.toFile(), Map.of(SettingsReader.IS_STRICT, false))
                        .isOffline();
    }

    private static List<Dependency> dependencies(EngineVersion version) {
        List<Exclusion> leftOut = version.leftOut().stream()
                .map(name -> name.split(":", -1))
                .map(name -> new Exclusion(name[0], name[1], "*", "*"))
                .toList();
        return version.artifacts().stream()
                .map(name -> new Dependency(new DefaultArtifact(name), JavaScopes.COMPILE, false, leftOut))
                .toList();
    }

    private static Refusal refusal(EngineVersion version, Exception failure) {
        Throwable cause = Causes.chain(failure)
                .filter(ArtifactTransferException.class::isInstance)
                .findFirst()
                .orElse(failure);
        // A mirror's address may hold a password. Its id is enough.
        String said = String.valueOf(cause.getMessage())
                .replaceAll("\\w+:/[^\\s)]+", "…")
                .replaceFirst("\\.?$", ".");
        return new Refusal(
                cause instanceof ArtifactNotFoundException && !said.contains("offline mode")
                        ? version + " is not in your Maven repositories. Check its number. " + said
                        : version + " could not be fetched. " + said
                                + " Tidemark uses your Maven settings, in ~/.m2/settings.xml. For a machine with no network, see tidemark fetch --help.");
    }

    @Override
    public synchronized void transferProgressed(TransferEvent event) {
        long before = megabytes() / MEGABYTES_BETWEEN_NOTES;
        bytes += event.getDataLength();
        if (megabytes() / MEGABYTES_BETWEEN_NOTES > before) {
            preparation.tell(Preparation.Stage.FETCHED, version.toString(), megabytes());
        }
    }

    private long megabytes() {
        return bytes / 1_000_000;
    }
}
