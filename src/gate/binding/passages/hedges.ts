import { wordsLike } from "../../values/token-queries.js";

/** In the evidence, these make what follows less than certain. */
export const HEDGES =
  wordsLike(`scheduled expect expects expected anticipate anticipates anticipated estimated projected
  forecast forecasts likely unlikely possible possibly probable probably suspected alleged allegedly alleges reportedly
  proposed proposes planned plans intend intends preliminary provisional provisionally tentative tentatively usually
  typically normally generally rarely sometimes partial partially partly potential potentially some certain consistent
  suggestive apparent apparently`);

/** In a draft, any of these shows that it has kept some doubt. */
export const SOFTENERS =
  wordsLike(`expect* anticipat* estimat* projected projects projecti* forecast* likely possib* probab* suspect* alleg*
  reported* propos* plan plans plann* intend* prelim* provisional* tentativ* usual* typical* normally generally rare*
  sometimes part partly partial* potential* some certain aim aims aimed aiming guidance guided guides outlook due should
  may maybe might could can about schedul* target* claim claims claimed claiming say says saying said states stated stating
  statement consistent suggest* appear* look looks looking argu* contend* assert* believ* seek* sought offer* request*
  ask asks asked asking want* apply* applied applies application demand* according testif* told booked booking`);
