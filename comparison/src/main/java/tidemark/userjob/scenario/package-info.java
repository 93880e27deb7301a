/** Scenarios for a job folder: written by hand, cut from a run, or made up by a hunt. */
@NullMarked
package tidemark.userjob.scenario;

import org.jspecify.annotations.NullMarked;
