# Model-written call-centre language. {name} is an invented value; (a|b) picks one.
# `asks` request a type, so that a bare value answers them. `says` need no question.
scenes:
  person:
    asks:
      - (and|) (what's|what is|can i take|could i have|may i have|please say|tell me) your (full|first|last|) name (please|)
      - who (am i talking to|do i have on the line|is calling|is the account holder|should i ask for)
      - (what's|and) the name (on the account|on the booking|as it appears on the card|of the policy holder)
      - (and|can i get|what was) (your|the) surname (please|again|)
      - (sorry|) (please|) (say|repeat|give me|tell me|state|confirm) your (full|) name (again|one more time|once more|)
      - (your|the|customer|patient's|passenger|cardholder's|) (full|) name (please|)
      - (who am i speaking (to|with)|who's calling|who's that|and you are|whose name is it in|what name is (it under|on the card))
    says:
      - (my name is|my name's|this is|it's|i'm|the name's|you're speaking to|you're through to) {person} (here|speaking|again|||)
      - (this is|it's|i'm) {person} (from|with|at|calling from) {organization}
      - (it's|this is|i'm) {person} (calling|ringing|phoning) (about|regarding|because of) (my|our|the) <thing>
      - i (spoke to|talked with|was dealing with|got a call from|had a letter from) (mister|mrs|miss|doctor|mr|ms) {surname} (about it|before|on {date}|)
      - (i spoke with|can i speak to|put me through to|i was told by|please ask|i'm calling for) {person} (please|in billing|earlier|)
      - the <thing> is (in the name of|under|for|held by) (my wife|my husband|my son|my mother||) {person}
      - (thanks|thank you|okay|good morning|sorry|bear with me|right) {first_name} (let me check that|how can i help|i have it here||)
      - (thank you|thanks|goodbye|i do apologise) (mister|mrs|miss|mr|ms) {surname}
      - thank you for calling {organization} (this is|my name is|you're speaking with) {first_name} how (can|may) i help (you|)
      - (my surname is|last name|family name is) {surname} (that's|spelt|spelled) {spelt_name}
      - (your|the|my) (engineer|advisor|driver|doctor|case handler|manager|contact|landlord|solicitor) (is|was|will be|is called) {person}
      - (it's|it is|the booking's|the <thing> is) for {person}
      - (hi|hello|hey|morning|hiya) (it's|this is|) {person} (here|) (i need some help|i want to ask about my <thing>|from accounts|in customer care|returning your call)
      - (that's me|yes speaking|it's me|that'll be me|that's her|he's called) {person}
      - (i want to add|it's for|can you speak to|i'm ringing for|please remove) my (daughter|son|wife|partner|father|colleague) {person}
      - (with me|joining us|on the line|also here) (today|) (is|are) {person} (our|) (chief executive|president|finance director|head of sales) (and {person} our treasurer|)
      - (i'll|let me|i would like to) (hand|pass|turn) (you|the call|it) (over|back|) to {person}
      - "{first_name} (your line is open|are you still there|do you want to take that|can you hear me|just one more thing)"
      - (name's|the name is|name|i am|call me|i go by|under) {person}
      - (i spoke to|ask for|it was) (mister|mrs|miss|doctor) {surname} (um|uh|sorry) {surname}
      - "{person} (speaking|here|told me to call|said it was sorted|is the account holder)"
  spelt_name:
    asks:
      - (can|could|would) you spell (that|your name|your last name|your first name|the surname) (for me|please|)
      - (how is that spelt|how do i spell that name|please spell out your name letter by letter)
      - (please|now|sorry|) spell (out|) (your|the) (full|first|last|) (name|surname) (please|for me|slowly|)
      - how (do you|would you) spell (that|it|your surname|your name|the last name)
    says:
      - (my name is|the surname is|that name is) (spelt|spelled) {spelt_name}
      - (it's|that's|spelt|you spell it) {spelt_name}
  organization:
    asks:
      - (which|what) (company|bank|provider|insurer|firm) (is that|are you with|do you work for|are you calling from)
    says:
      - (i work for|i'm switching to|i'm moving from|we bank with|i bought it from|it's insured with) {organization}
      - there's a (charge|payment|debit) (from|to) {organization} (for {money}|on {date}|that i don't recognise)
      - (welcome to|thanks for calling|you've reached) {organization} (customer services|support|)
      - "{organization} (good morning|good afternoon|customer care|helpline|) (how can i help|who's calling|what can i do for you)"
      - (we|they) (signed|renewed|announced|have) (a deal|an agreement|a contract|a partnership) with {organization} (in {location}|last quarter|worth {big_money}|)
      - "{organization} (said|reported|approved it|confirmed the rating|is our largest customer|sent me a letter|took over my account|has been a good partner)"
      - (approval|a ruling|funding|guidance|an order) from {organization} (is expected|came through|helped|)
      - (customers|competitors|banks|partners) (like|such as|including) {organization} and {organization}
      - (good morning and|) welcome (everyone|) to (the|) {organization} (first quarter|fourth quarter|annual|investor|) (conference call|results|earnings call|meeting|helpline)
      - (the results|the strategy|the shares|the rating|a subsidiary|the chief executive|the permission|on behalf|the acquisition|a customer) of {organization} (for the year|was approved|is strong|||)
      - (filed with|approved by|a contract from|regulated by|reported to|orders from|our filings with|talks with) {organization} (this year|last week|and others||)
      - (our|the|recent) {organization} (filings|approval|contract|website|team|board|account|order)
      - (the next question|our first question|a call) (comes|is|) from (the line of|) {person} (with|of|from|at) {organization} (please go ahead|your line is open|)
      - "{organization} (has|expects|will|is going to|continues to|does not|believes it can) (deliver|grow|invest|pay|raise prices|update this|lead the market)"
  location:
    asks:
      - (which|what) (city|town|country|state|branch) (is that|are you in|are you travelling to)
      - where (are you based|are you calling from|did it happen|are you flying to)
    says:
      - (i live in|we're moving to|i'm flying to|i was in|it happened near|i'm calling from) {location} (on {date}|at the moment||)
      - (i need|i booked|change) (a|the|my) (flight|train|delivery) from {location} to {location}
      - (our|the) (business|team|plant|stores|office|customers|sales) in {location} (and {location}|) (grew|did well|reopened|is closed|were flat|)
  address:
    asks:
      - (what's|can you confirm|could i take|and) (your|the) (home|billing|delivery|new|street|) address (please|)
      - (where should we send it|and the first line of the address)
    says:
      - (i live at|my address is|send it to|we've moved to|deliver it to|the engineer is coming to) {address} (in {location}|{location}|{location} {postcode}||)
  date:
    asks:
      - (when|what day|what date|which day) (did that happen|would suit you|did you order it|do you move|was the payment|should it start|are you travelling)
      - (and|) (which|what) (date|day) (was that|is best|do you want it|are you moving)
    says:
      - (i ordered it|it was due|we move house|it stopped working|i called|the contract ends|it should arrive|i'm away until|it was taken) (on|) {date}
      - (can you come|could we do|i've booked you in for|the appointment is|how about) {date} (at {time}|instead|)
      - (my|the|your) <thing> (renews|starts|is due|runs out|was cancelled) (on|from|) {date}
      - (it'll|that will|your <thing> will|the engineer will|we'll) (arrive|come|be there|go out|be ready|start|finish|see you) (on|by|) {date} (at {time}||)
      - (did|has|is|will) (it|the <thing>|the money|someone) (go out|come|clear|still coming|arrive|go through) {date}
      - (i|we) (paid|lost it|sent it|cancelled|moved in|rang|got the letter|bought it|had the accident) (it|) (on|) {date} (and heard nothing|around {time}|but it's wrong||)
      - (the|your) (next|first|last|final) (payment|bill|instalment|visit|delivery|debit) (is|was|will be|goes out|is due) (on|) {date}
      - (that's|you're booked for|it leaves|see you|we've got|i can offer) {date} (at|||) {time}
      - (that's|it'll be|it's) {money} (a month|a week|) (starting|from|due|on||) {date}
      - (your|the) (cover|service|plan|tenancy|new rate) (starts|begins|ends) (on|) {date}
      - (that's|it's|it was|the one|the <thing>|a charge) (due|from|dated|for|since|on) {date}
  date_of_birth:
    asks:
      - (and|) (what's|what is|can i have|please confirm|could you give me|please say|i need) your (date of birth|birth date|birthday|d o b) (please|for security|)
      - (when were you born|and date of birth|what date were you born|for verification your date of birth)
      - (sorry|) (please|) (say|repeat|give me|tell me|state) (your|the) (date of birth|birth date) (again|one more time|)
      - (your|the patient's|his|her|) (date of birth|birthday|birth date|dob) (please|)
    says:
      - (my date of birth is|date of birth|i was born on|born|my birthday is|her date of birth is|i have your date of birth as) {date_of_birth}
      - (it's|my name is|) {person} (date of birth|born|and i was born) {date_of_birth}
  time:
    asks:
      - (what time|when in the day) (works for you|was that|shall we call|would you like|did it start)
    says:
      - (call me back|it went off|i'm home|we close|they said they'd come|i've been waiting) (at|after|before|around|since) {time} ({date}||)
      - (any time|the slot is|we're open) (between|from) {time} (and|to) {time}
      - (the|your) (flight|appointment|delivery|call|check in|table|slot) (is|was|leaves) (at|for) {time}
      - (could we|can we|let's|i can) (make it|do|say) {time}
      - (ring|phone|try|text) (me|her|back) (at|after|about) {time}
  money:
    asks:
      - how much (would you like to pay|was the charge|was it|do you want to transfer|did it cost)
      - (what's|and) the amount (please|you're paying|)
    says:
      - (i paid|i was charged|you took|i'd like to pay|i owe|they quoted me|it cost|you refunded) {money} ({date}|on {date}|for the <thing>|twice|on my card|a month||)
      - (the bill is|your balance is|that comes to|the total is|the fee is|the excess is|i'll take a payment of) {money} (is that okay|including tax||)
      - (it went up|the price changed) from {money} to {money}
      - (send|transfer|pay) {money} to {person}
      - (it's|that's|that'll be|that was|it was|there's|you're|you have|you owe|it comes to|that leaves) {money} (outstanding|in credit|overdue|to pay|altogether|due {date}|with delivery|||)
      - (your|the|my) (<thing>|premium|deductible|deposit|quote|rent|limit|renewal|fare|repair|charge) (is|was|comes to|went up to|will be|dropped to) {money}
      - (refund|credit me|send me|i'll pay|i can afford|make it|take|add|transfer|i owe|i'm owed|i can give you|knock off) (about|just|only||) {money} (to savings|today|back|||)
      - (a|the|that) {money} (charge|fee|payment|credit|voucher) (is wrong|went out|on {date}|)
      - (i see|there are|i've got) {number} {money} (payments|fees|charges|debits)
      - (revenue|net income|profit|the cost|debt|cash flow|spending|the loan|the facility) (was|totalled|amounted to|rose to|fell by|increased by|of|reached) {big_money} (in the quarter|up {percent}|compared with {big_money}|year over year||)
      - (earnings|the dividend|the price|guidance) (was|of|is) ({big_money} or|{money} to|) {money} (per share|a share|per unit|each)
      - (the remaining|the other|the last|the extra) {money} (goes on the next bill|is due later|comes back to you)
      - (an increase|a decrease|a charge|a saving|a gain|a loss|a reserve) of {big_money} (in|of|for|from) (expenses|costs|interest|revenue|taxes|wages)
      - (a|the|our) {big_money} (increase|charge|investment|credit line|contract|gain)
  percent:
    asks:
      - what (rate|discount|percentage) (were you offered|is it|did they say)
    says:
      - (i was promised|we can offer|there's) (a|) {percent} (discount|off|increase)
      - the (interest rate|rate|battery|increase) is {percent}
      - (i'll take|that's|you get|it's|they added|we grew|it went up|margins were) {percent} (off|interest|apr|more|a year|)
      - (an increase|a fall|a return|a share|growth|a yield) of (about|more than|nearly||) {percent} (in {location}|on last year|to {big_money}|)
      - (the|your|my|that) {percent} (discount|offer|deposit|surcharge|deal) (ended|applies|is missing|)
  number:
    asks:
      - how many (people|items|nights|tickets|boxes|lines) (is that|do you need|were there|)
    says:
      - (i ordered|we need|there were|i only got|i'd like|i've rung about) {number} (tickets|boxes|of them|items|rooms|lines|seats)
      - (it takes|i've waited|allow|i've been with you|it's been) {number} (days|weeks|working days|minutes|years|months)
  phone_number:
    asks:
      - (what's|can i take|and|could you confirm) (your|a|the best) (phone|mobile|contact|telephone|cell|callback|daytime) number (please|)
      - (what|which) number (can we reach you on|should we call|shall i text)
      - (and|is there|have you got|what's) (a good|the best|a) (number|mobile|phone number) (for you|to reach you|for the driver|on the account|)
      - (which|what) (phone|mobile|) number (are you calling (about|from)|is it for|is on the account)
    says:
      - (call me|you can reach me|phone us|text me|get me|ring back) (on|at) {phone_number} (after {time}|any time||)
      - (my|the|our|her) (phone number|mobile|cell|landline|contact number|telephone number|number) is {phone_number}
      - (have them|tell her to|you can|please|just) (call|ring|text|phone|try) (me|us|) (on|at) {phone_number}
      - (my number is|my number's|the number to call is|dial|our helpline is|my new number is) {phone_number}
  email:
    asks:
      - (what's|can i have|and|please confirm) (your|the|an) (email|e-mail) (address|) (please|)
      - where (shall|should) i (email|send) the (receipt|confirmation)
      - (and|what's) (a good|the best|your) email (for you|)
      - where (shall|should|can) (i|we) send (it|the bill|the link|the form)
    says:
      - (my email is|my email address is|send it to|email me at|i've sent it to|the login is) {email}
      - (can you|please|just|i'll) (email|send|forward) (that|it|the receipt|a copy|the form) to {email} (please|thanks|)
      - (it's|to|use|try|write to|that's) {email}
  postcode:
    asks:
      - (and|) (what's|what is|can i take|please say|could you confirm|i need|give me) (your|the) (home|billing|) (postcode|post code|zip code|zip|postal code) (please|)
      - (and the postcode|zip code please|which postcode is the property in|could you repeat the postcode)
      - (sorry|) (please|) (say|repeat|give me|tell me|state|spell) (your|the) (post code|postcode) (again|one more time|)
      - (your|the|billing|delivery|) (postcode|post code|zip code|zip) (please|there|of the new address|it's going to|)
    says:
      - (my|the|our) (postcode|post code|zip code|zip|billing zip) is {postcode}
      - (i have|so that's) (postcode|zip code) {postcode} (is that right|)
      - (and|) (the|my|) (zip|postcode|zip code) (is|) {postcode}
  reference_number:
    asks:
      - (what's|do you have|can i take|and|could you read me) (your|the) <ref> (number|reference|id) (please|handy|)
      - (have you got a reference|what's the reference on the letter)
      - (the|your|) <ref> (number|reference|code) (please|)
      - (can you give me|do you have|what's) (the|a|your) (meter|serial|member|patient|loan|flight|parcel) (number|id)
    says:
      - (my|the|your) <ref> (number|reference|id|code) is {reference_number}
      - (i'm calling about|it's about|i'm chasing|please cancel|i've found) <ref> (number|) {reference_number} (from {date}||)
      - (the reference is|your reference is|quote reference|reference) {reference_number}
      - (that's done|all booked|thanks|it's gone through|you're all set) (your|the|) <ref> (number|reference|code) (is|) {reference_number}
      - <ref> (number|reference|id) {reference_number}
  card_number:
    asks:
      - (what's|can i take|please read me|go ahead with|and|i'm ready for|please enter or say) (the|your) (long|sixteen digit|credit|debit|) card number (please|when you're ready|)
      - (and|what's|read me) the (long number|sixteen digits|number) (on|across) the (front of the|) card
      - (and|what are) the (next|last|first) (four|eight) (digits|) (of the card|on the card)
      - (go ahead|ready|whenever you like|fire away) (with|for) the (card|long number|card details)
      - (which card (will you use|is it)|how would you like to pay|(shall|can) i take (the|your) (card|long number|card details))
    says:
      - (my|the) (card number|card|visa|mastercard|amex|debit card|credit card number|long number) is {card_number}
      - (put it on|charge it to|use|i'll pay with) (my|this|the) (card|visa|other card) {card_number} (expiry {card_expiry}|expires {card_expiry} security code {card_security_code}|)
      - (the|my) card (ending|ending in|that ends|starting) {card_group}
      - (let me read that card back|so the card is|i have the card as) {card_number}
      - (it's a|the|my|here's my|i've got my|use the) (visa|amex|mastercard|debit card|discover) (it's|number|here|) {card_number}
  card_expiry:
    asks:
      - (and|what's|can i have) the (expiry|expiry date|expiration|expiration date|end date on the card) (please|)
      - when does (it|the card) (expire|run out)
      - (and|) (when's it|when is it|what's it) (valid until|good through|expiring)
      - (expiry|expiration|expires|the expiry|valid to) (date|) (please|)
    says:
      - (it expires|the card expires|expiry|the expiry date is|expiration is|valid until|good through) {card_expiry} (and the code is {card_security_code}||)
      - (it runs out|runs out|it's good until|valid to|it ends) (in|) {card_expiry}
  card_security_code:
    asks:
      - (and|what's|finally|can i take) the (security code|cvv|c v v|cvc|three digits on the back|three digit code|last three on the signature strip) (please|)
      - (and|) (the|) (security code|code on the back|four digits on the front|security number|last three digits|card verification number)
    says:
      - (the security code is|cvv|the c v v is|cvc is|the code on the back is|on the back it says|the three digits are) {card_security_code}
  pin:
    asks:
      - (what's|please say|can you confirm|choose|tell me) (your|a new|the) (pin|pin number|passcode|four digit pin|telephone pin|one time code) (please|)
    says:
      - (my|the|her) (pin|pin number|passcode|new pin|pin code|verification code) (is|was|should be) {pin}
      - (change|set|reset) (my|the) (pin|passcode) to {pin}
  ssn:
    asks:
      - (what's|can i have|please verify|and) (the last four of|) your (social|social security number|s s n|ssn) (please|)
    says:
      - (my|his|the) (social|social security number|ssn|social security) is {ssn}

# Turns with no entity, many of them near misses.
plain:
  - (yes|yeah|no|nope|okay|right|sure|correct|hello|sorry|pardon|thanks|goodbye|mhm|go ahead|that's right|that's all|thank you bye|hang on)
  - (hold on|wait|just|give me|bear with me) (a|one) (second|minute|moment|sec) (please|while i find it|i'll get my card|)
  - (i don't know|i can't remember|i haven't got it with me|where do i find that|why do you need that|i'd rather not say|i already told you)
  - (sorry|) (can|could) you (repeat that|say that again|speak up|slow down|put me through to someone)
  - (i want|i need|i'd like) to (cancel|change|check|pay|renew|ask about|complain about) (my|the) <thing>
  - (my|the) <thing> (is wrong|hasn't arrived|isn't working|was double charged|went up again|is the second one this year)
  - (no one|someone|one of your agents) (called me back|told me|said i may get a refund|will mark it as paid)
  - i (forgot|lost|never got|need a new|can't find) (my|the|) (pin|card|security code|postcode|order number|password)
  - (which one|the first one|the other one|that one) (is it|please|i think|)
  - (how can i help|is there anything else|let me look into that|thanks for waiting|that's gone through|i'm sorry to hear that) (for you|)
  - (i'm|this is|it's) (calling again|not happy|ridiculous|urgent|fine|really annoying|about my <thing>|still broken)
  - (i can't wait|i'll wait|i'm waiting|i won't wait|please wait) (for|until|on) (my|the|a) <thing>
  - (oh|ah|right) (i see|okay|dear|no|good) (i was|it was|that's) (double charged|billed twice|the second time|a first|half done|)
  - (i don't need|don't tell me|i won't ask for|we never ask for|i don't have) (the|your|my) (card number|pin|security code|number)
  - (it goes back to|it's coming off|i'll put it on|can i use|is it still on) (the|my|your) (same|usual|other|) (card|visa|debit card|account)
  - (have a good one|take care|will do|no problem|you're welcome|lovely|brilliant|perfect|all done|sending it now|talk to you soon|cheers)
  - (our|the new|sales of|demand for|the launch of|the use of|the cost of|we invest in|they switched to) {jargon} (product|platform|treatment|programme|||) (is growing|went up|was delayed|works well|)
  - (the|our|its) {jargon} (margin|rate|ratio|surcharge|segment|units|model|process|tool) (improved|was flat|is lower|)
  - (thanks|thank you|thanks so much|many thanks|sorry|i apologise) for (<doing>|<doing>|your patience|the wait|the delay|that|everything|your help|your time)
  - (thanks|thank you|sorry|i appreciate you|thanks again) (for|) <doing> (sir|madam|everyone|today|i have it now|how can i help|)
  - (please|i'll|let me|can you|i need to) (hold|stay on the line|transfer you|put you on hold|connect you|stand by|check with a colleague) (please|one moment|)
  - (customer services|help desk|call centre|switchboard|reception|billing|front desk|operator|sales) (how can i help|good morning|please hold|can i take your name|)
  - (our|the|their) (board|management team|investor relations team|sales force|finance department|service area|network|grid|shareholders|supply chain|division) (met|has grown|did well|will be in touch|is ready)
  - (it's|okay|then|um||) {bare_digits}

answer_leads: (||||||it's|it is|that's|yes|yeah it's|sure|um|uh|okay so|let me see|it should be|oh it's|sure it's)
answer_endings: (|||||||||please|i think|thanks|did you get that|is that okay)
read_backs: (so that's|i have|just to confirm|let me read that back|okay|was that) {} (is that right|correct|thank you||)
# What callers put around a request, which changes nothing of its intent.
greetings: (hi|hello|hey there|good morning|good afternoon|yes hello|um hi|yeah|okay so|hi how are you|sorry to bother you|i hope you can help me|i was wondering if you could help|thanks for taking my call|it's been a long day|i've been on hold for ages|i'm in a bit of a hurry|)
closings: (please|thanks|thank you|can you help with that|is that possible|if you don't mind|as soon as you can|it's quite urgent|can you do that for me|)
joiners: (and|and also|also|and then|but first|plus|oh and)
openers: (||||||hi|hello|yes|yeah|um|okay|so|well|and|right|actually|good morning)
lists:
  doing: (waiting|holding|holding on|calling|joining|standing by|confirming|checking|asking|listening|explaining|staying on the line|ringing back|bearing with me|understanding)
  thing: (bill|account|order|policy|broadband|booking|claim|delivery|contract|refund|meter|phone|subscription|mortgage|parcel|insurance|payment)
  ref: (order|policy|account|booking|claim|customer|tracking|case|ticket|invoice|membership|confirmation)
