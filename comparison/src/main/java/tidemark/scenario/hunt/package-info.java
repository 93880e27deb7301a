/** Random scenarios in search of a disagreement, and its shrinking. */
@NullMarked
package tidemark.scenario.hunt;

import org.jspecify.annotations.NullMarked;
