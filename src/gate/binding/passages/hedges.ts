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
  wordsLike(`expect* anticipat* estimat* project* forecast* likely* possib* probab* suspect* alleg*
  reported* propos* plan* intend* prelim* provision* tentativ* usual* typical* normal* general* rare* sometimes* part*
  potential* some certain* aim* guid* outlook* due should* may might* could* can about* schedul* target* claim* say*
  said* stat* consistent* suggest* appear* look* argu* contend* assert* believ* seek* sought* offer* request* ask*
  want* apply* appli* demand* accord* testif* told* book*`);
