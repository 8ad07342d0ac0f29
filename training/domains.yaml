# Model-written requests in many trades, from which the tagger learns to read a type's description.
# A turn is a lead and then a few types' frames. Each type is [descriptions, frames, values],
# with | between alternatives and {} where the value goes.
mobile phones:
  leads: i want a new phone|i'm looking for a handset|do you have something|can i upgrade to one|what have you got|i need a contract
  types:
    plan: [the name of a tariff or plan|a subscription package, "on the {} plan|on {}|with the {} tariff", unlimited plus|family share|pay as you go|essentials|sim only|premium max|student saver|flex|business pro|go anywhere|starter|gold]
    handset: [a model of phone|the make and model of a device, "like the {}|such as a {}|to replace my {}", iphone fifteen|galaxy s twenty three|pixel 8|nokia 3310|moto g|iphone se|oneplus nord|samsung a54|xperia|huawei p30 pro]
    allowance: [how much data or call time is included|an amount of data, "with {}|that gives me {} a month|and at least {}", ten gigs|unlimited data|500 minutes|twenty gigabytes|5 gb|unlimited texts|a hundred gig|two gigs of data]
    feature: [a capability that a product has|something that a device can do, "with {}|that has {}|that comes with {}|and {}", wireless charging|a good camera|dual sim|a big screen|long battery life|free roaming|face unlock|a headphone jack|hotspot tethering|wifi calling|expandable storage]
    term: [the length of a contract|how long a commitment lasts, "for {}|over {}|tied in for {}", twelve months|two years|24 months|thirty days|a year and a half|eighteen months|one month at a time]
broadband:
  leads: my internet is playing up|i've got a problem|i'm ringing about my service|it's happened again|there's something wrong|can you help
  types:
    fault: [a symptom of a technical problem|what is going wrong, "it {}|and it {}|the thing {}", keeps dropping out|won't connect|is really slow|shows a red light|has no signal|keeps buffering|restarts by itself|makes a crackling noise|won't switch on|freezes|overheats]
    equipment: [a piece of equipment|which hardware is affected, "with the {}|on my {}|i think it's the {}", router|modem|set top box|wifi extender|ethernet cable|remote control|satellite dish|wall socket|power adapter|smart hub|landline]
    error_code: [an error code or message|what the screen says, "it says {}|i get {}|showing {}", error 651|e102|code seven one eight|no service|authentication failed|dns not responding|0x800f|timeout error|access denied]
    duration: [how long something has gone on|since when, "{}|it has been like this {}", since monday|for three days|all week|since last night|for about an hour|on and off for a month|ever since the storm|all morning]
    speed: [a connection speed|how fast a link is, "i pay for {}|and i'm getting {}|instead of {}", 100 megabits|fifty meg|one gig|two mbps|five hundred megs|about ten megabits per second]
insurance:
  leads: i need to make a claim|i'd like a quote|i'm calling about my cover|can you check my policy|i want to know if i'm covered|i have a question
  types:
    cover: [a kind of insurance|the type of policy, "on my {} policy|for {} insurance|under the {} cover", home|motor|pet|travel|term life|contents|third party|comprehensive|renters|dental|public liability|income protection]
    incident: [what happened to cause a loss|an accident or damaging event, "after a {}|because of the {}|there was a {}", burst pipe|break in|kitchen fire|rear end collision|hail storm|flood|theft|fallen tree|gas leak|hit and run|lightning strike]
    item: [a possession that was lost or damaged|the insured object, "for my {}|and the {} is ruined|they took my {}", laptop|wedding ring|windscreen|sofa|mountain bike|carpet|camera|garage door|television|watch|hearing aid|roof]
    relative: [a member of the family|who else is involved, "for my {}|and add my {}|it was my {}", wife|son|mother in law|stepdaughter|partner|twin brother|grandfather|niece|ex husband|youngest]
    frequency: [how often something is paid|a billing interval, "paying {}|billed {}|and i pay {}", monthly|once a year|every two weeks|quarterly|annually|every six months|weekly|twice a year]
pharmacy:
  leads: i need a refill|i'm calling about a prescription|the doctor gave me something|can i get some advice|i'd like to order more|i have a question
  types:
    drug: [the name of a medicine|a prescribed drug, "of {}|for my {}|i take {}", metformin|lisinopril|ibuprofen|amoxicillin|ventolin|atorvastatin|sertraline|insulin|omeprazole|paracetamol|warfarin|levothyroxine|vitamin d]
    dose: [the strength of a dose|how much to take, "at {}|the {} ones|it's {}", 500 milligrams|ten mg|two tablets|one puff|20 mg|five mils|half a pill|forty units]
    schedule: [when or how often to take it|the timing of a dose, "{}|to take {}", twice a day|before meals|at bedtime|every four hours|as needed|each morning|with food|once a week]
    symptom: [a symptom or side effect|what the patient feels, "for my {}|i've had {}|it gives me {}", headaches|a rash|back pain|dizziness|a dry cough|trouble sleeping|nausea|swollen ankles|shortness of breath|heartburn|a high temperature]
    form: [the form that a medicine comes in|how a product is packaged, "as {}|in {}|preferably {}", capsules|a liquid|a cream|patches|chewable tablets|an inhaler|eye drops|a nasal spray]
clinic:
  leads: i need an appointment|can i book in|i've been referred|i'd like to see someone|is there a slot|i want to come in
  types:
    specialist: [a kind of medical professional|which specialist, "with a {}|to see the {}", dermatologist|physiotherapist|nurse|cardiologist|dental hygienist|midwife|eye doctor|counsellor|foot specialist|gp]
    procedure: [a test or treatment|a medical service, "for a {}|about my {}|to have a {}", blood test|flu jab|root canal|mri scan|smear test|hip replacement|check up|hearing test|biopsy|chest x ray]
    body_part: [a part of the body|where it hurts, "about my {}|it's my {}|for the pain in my {}", left knee|lower back|shoulder|stomach|right eye|wisdom tooth|neck|ankle|throat|wrist]
    urgency: [how urgent something is|how soon it is needed, "{}|and i need it {}", as soon as possible|right away|urgently|whenever there's space|straight away|within the week|immediately|at your convenience]
    availability: [when someone is free|a preferred time of day or week, "{}|ideally {}|i can do {}", after work|first thing|at the weekend|before nine|weekday mornings|late afternoon|any evening|after 5 pm|during lunch|early on friday]
airline:
  leads: i want to book a flight|i need to change my trip|show me flights|is there a seat|i'm travelling next month|find me a ticket
  types:
    cabin: [a class of travel|the cabin or fare class, "in {}|flying {}|upgraded to {}", economy|business class|first|premium economy|coach|basic economy|club]
    airline: [the name of an airline|which carrier, "with {}|on {}|flying with {}", delta|ryanair|british airways|emirates|southwest|air canada|lufthansa|jet blue|qantas|easyjet|klm]
    seat: [a seating preference|where someone sits, "with {}|and i'd like {}", an aisle seat|a window|extra legroom|the exit row|seat 14 c|a seat near the front|two seats together]
    routing: [the kind of journey|whether a trip is direct or return, "{}|make it {}", one way|round trip|non stop|direct|return|with one layover|open ended|multi city]
    cost: [how much someone wants to spend|a price level, "that is {}|something {}|it has to be {}", cheap|low cost|not too expensive|under 200 dollars|affordable|the lowest fare|reasonably priced|within my budget|discounted]
    assistance: [a special service for a passenger|an extra that is requested, "with {}|and i need {}", wheelchair assistance|a bassinet|priority boarding|lounge access|an extra bag|help with my luggage|a pet in the cabin|fast track security]
cars:
  leads: i'm looking for a car|i'd like to hire something|do you have a vehicle|i want to trade mine in for one|show me what's in stock|i need a van
  types:
    make: [a make or model of car|the brand of a vehicle, "like a {}|maybe a {}|a {} if possible", toyota corolla|ford focus|bmw|honda civic|tesla model 3|jeep|volvo xc90|nissan leaf|audi a4|chevy silverado|kia]
    body: [a body style|the kind of vehicle, "a {}|in a {}|preferably a {}", hatchback|sedan|pickup truck|convertible|minivan|compact suv|station wagon|seven seater]
    colour: [a colour|the paint or finish, "in {}|a {} one|painted {}", red|dark blue|silver|metallic grey|white|racing green|matte black|beige]
    option: [a fitted extra|equipment that is included, "with {}|that has {}|and {}", heated seats|a tow bar|sat nav|cruise control|a child seat|air conditioning|four wheel drive|parking sensors|room for a dog|a sunroof|low mileage]
    fuel: [what an engine runs on|the fuel type, "that runs on {}|a {} one|it must be {}", diesel|petrol|electric|hybrid|unleaded|lpg]
    condition: [what state something is in|how new or worn it is, "that's {}|something {}", brand new|second hand|nearly new|in good condition|refurbished|barely used|well maintained|pre owned]
    year: [a year or period of years|when something was made, "from {}|made in {}|no older than {}", 2019|twenty twenty one|the nineties|2015|the last five years|the 1980s|last year]
garage:
  leads: i need to bring the car in|can you book me in|my car needs looking at|how much would it be|i've broken down|the mechanic said to call
  types:
    part: [a component of a machine|a spare part, "for the {}|it's the {}|to replace the {}", brake pads|clutch|alternator|timing belt|exhaust|front tyre|battery|radiator|wiper blades|spark plugs]
    job: [a service or repair|the work to be done, "for {}|it needs {}|and {} too", an oil change|a full service|wheel alignment|an inspection|a respray|a tune up|new tyres fitting|a diagnostic check]
    distance: [how far away something is|a distance or radius, "somewhere {}|i'm {}|at a branch {}", nearby|within five miles|close to home|ten minutes away|around here|in walking distance|not too far|less than 2 km away]
    plate: [a vehicle registration|a licence plate, "the reg is {}|plate {}", a b twelve c d e|k x 19 p l m|7abc123|y p six five r t o|mv08 hjk]
shopping:
  leads: i'd like to order|i want to return something|do you have it|i'm looking for a present|i bought one last week|can i swap it
  types:
    product: [an item for sale|the goods that are ordered, "a {}|the {}|for a {}", winter coat|pair of trainers|coffee machine|desk lamp|duvet cover|cordless drill|backpack|yoga mat|frying pan|office chair|wool jumper|lawn mower]
    size: [a size|how big something is, "in {}|in a {}|it has to be {}", medium|extra large|size ten|king size|32 inch|petite|nine and a half|small|two metres wide]
    material: [what something is made of|a fabric or material, "in {}|made of {}|a {} one", leather|cotton|stainless steel|solid oak|denim|recycled plastic|silk|bamboo|cast iron]
    brand: [a brand name|who makes a product, "by {}|from {}|a {} one", nike|bosch|levi's|dyson|north face|philips|adidas|le creuset|black and decker|sony]
    reason: [why something is sent back|the reason for a complaint, "because it {}|as it {}|it {}", doesn't fit|arrived broken|was the wrong colour|came too late|is missing a piece|stopped working|looks nothing like the picture|leaks]
    shipping: [a delivery method|how an order is sent, "with {}|by {}|using {}", next day delivery|click and collect|standard post|express shipping|courier|curbside pickup|signed for]
    reviews: [how good something is said to be|a level of quality or acclaim, "one that's {}|something {}|the {} one", highly rated|top rated|best selling|really good|award winning|popular|well reviewed|decent|excellent|at least 4 stars|recommended]
    budget: [how costly something is|a price bracket, "something {}|nothing {}|a {} one", inexpensive|pricey|mid range|luxury|too dear|bargain|top of the range|cheaper|economical|less than fifty pounds|premium]
banking:
  leads: i'd like to open something|i'm calling about my money|can you move some funds|i want to apply|there's a problem|i need some information
  types:
    account: [a kind of bank account|a financial product, "from my {}|for a {}|with the {}", savings account|checking|joint account|isa|fixed rate bond|credit card|personal loan|mortgage|roth ira|overdraft]
    method: [a way of paying|a payment method, "by {}|using {}|through {}", direct debit|bank transfer|cheque|cash|apple pay|standing order|paypal|wire|debit card]
    currency: [a currency|which country's money, "in {}|into {}", euros|us dollars|yen|swiss francs|sterling|pesos|indian rupees|canadian dollars]
    document: [an official document|paperwork or proof, "and i have my {}|do you need a {}|i sent the {}", passport|utility bill|driving licence|pay slip|tax return|birth certificate|bank statement|proof of address]
    purpose: [what money is for|the purpose of a loan or payment, "for {}|to pay for {}", a new kitchen|school fees|our wedding|a holiday|debt consolidation|home improvements|rent|a deposit on a house]
property:
  leads: i'm looking for somewhere to live|do you have anything to rent|we want to buy|show me places|find me a home|is there anything available
  types:
    home: [a kind of dwelling|the type of property, "a {}|maybe a {}", studio flat|bungalow|semi detached house|two bedroom apartment|cottage|townhouse|penthouse|shared house|duplex]
    area: [a neighbourhood or part of town|where something is located, "in {}|near {}|around {}", the city centre|the suburbs|the north side|downtown|the university|the old town|the station|the east end|the seafront]
    extras: [something that a property has|a desirable attribute, "with {}|that has {}|and {}", a garden|off street parking|a balcony|central heating|a sea view|an en suite|wheelchair access|lots of storage|a lift|a washer and dryer]
    rule: [a rule or permission|what is allowed, "where {}|as long as {}", pets are allowed|smoking is banned|children are welcome|bills are included|you can sublet|students are accepted|i can keep a bike inside]
    character: [the feel or atmosphere of a place|what somewhere is like, "somewhere {}|that's {}|a {} place", quiet|lively|family friendly|modern|cosy|safe|spacious|rustic|bright and airy|secluded]
jobs:
  leads: i'm looking for work|i want to apply|are there any vacancies|i saw your advert|can you find me a position|i'm calling about a role
  types:
    title: [a job title|an occupation, "as a {}|for the {} job|i'm a {}", software engineer|forklift driver|teaching assistant|staff nurse|sales manager|chef|electrician|receptionist|data analyst|warehouse operative]
    skill: [a skill or ability|what someone is good at, "using my {}|i know {}|that needs {}", python|bookkeeping|project management|welding|excel|first aid|customer service|touch typing|graphic design]
    hours: [working hours|a shift pattern, "working {}|it has to be {}|doing {}", part time|nights|nine to five|weekends only|full time|early shifts|four days a week|flexible hours|until midnight|around the clock]
    qualification: [a degree or certificate|an educational qualification, "i have a {}|that needs a {}", masters in biology|high school diploma|phd|nursing degree|commercial driving licence|teaching certificate|bachelor's degree]
    language: [a language|what someone speaks, "i speak {}|in {}|with {}", spanish|mandarin|french|polish|arabic|sign language|german|hindi|welsh]
    department: [a department or team|a division of a company, "in {}|with {}|put me through to {}", human resources|accounts payable|sales|the legal team|technical support|marketing|logistics|payroll]
utilities:
  leads: i'm calling about my supply|i've got a reading for you|i want to switch|my bill looks wrong|we've just moved in|i need an engineer
  types:
    supply: [a utility service|which supply, "for the {}|it's the {}|about my {}", gas|electricity|water|sewerage|heating oil|hot water|solar export]
    reading: [a meter reading|the figure on a meter, "it reads {}|the meter says {}|the reading is {}", zero four five two one|12873|nine nine one two|30456|two one oh oh seven six|five thousand and twelve]
    appliance: [a household appliance|a machine in the home, "for the {}|it's the {}|and the {} is off", boiler|fridge freezer|washing machine|oven|heat pump|thermostat|dishwasher|tumble dryer|water heater]
    tariff: [a pricing scheme|the name of a rate, "on {}|to the {} rate", economy seven|fixed saver|standard variable|green choice|off peak|prepayment|price lock 24]
    room: [a room or place in a building|where in the house, "in the {}|it's in the {}", kitchen|basement|hallway|loft|upstairs bathroom|garage|cupboard under the stairs|back yard]
software:
  leads: i need some it help|i can't get my work done|i'd like to raise a ticket|something's broken|can you set me up|i'm locked out
  types:
    application: [a software application|the name of a program, "in {}|with {}|when i open {}", outlook|photoshop|microsoft teams|chrome|salesforce|zoom|the vpn client|quickbooks|slack|excel]
    system: [an operating system|the platform that is used, "on {}|running {}", windows eleven|mac os|android|ubuntu|ios 17|windows 10|chrome os]
    action: [what the user is trying to do|a task or operation, "when i {}|i can't {}|trying to {}", log in|print|save a file|share my screen|reset my password|install the update|send attachments|sync my calendar]
    username: [a user name or login|an account handle, "my username is {}|the login is {}|under {}", jsmith|blue fox 22|admin|m underscore garcia|kate92|sunny days|t dot brown]
    priority: [a priority or severity|how serious something is, "it's {}|mark it {}", critical|low priority|urgent|minor|high|a blocker|not important]
    version: [a version number|which release, "version {}|since {}|on release {}", two point one|14.2|seven|3.0.5|twenty twenty four|ten point four]
tickets:
  leads: i'd like tickets|what's on|i want to see something|can you recommend a show|find me something to watch|do you know the one
  types:
    genre: [a genre|the style of a show or story, "a {}|some {}|any {}", comedy|musical|crime drama|documentary|science fiction|horror|stand up|period piece|thriller|ballet|animated]
    performer: [an actor or performer|who stars in something, "with {}|starring {}|that has {} in it", judi dench|tom hanks|denzel washington|meryl streep|idris elba|cate blanchett|ian mckellen|viola davis|hugh jackman]
    creator: [the director or author|who made a work, "by {}|directed by {}|written by {}", sam mendes|agatha christie|tennessee williams|greta gerwig|spike lee|stephen king|oscar wilde|ridley scott]
    title: [the title of a work|the name of a show, "called {}|like {}|for {}", the lion king|hamlet|a streetcar named desire|wicked|the mousetrap|death of a salesman|west side story|waiting for godot]
    subject: [what a story is about|a theme or storyline, "about {}|on {}", a bank robbery|the second world war|a boy and his dog|friendship|two sisters who fall out|space travel|a haunted house|revenge|growing up in the south]
    audience: [who something is suitable for|an age rating or audience, "for {}|suitable for {}|aimed at {}", young children|teenagers|adults only|the whole family|over eighteens|all ages|toddlers]
    role: [a fictional character|a part in a story, "featuring {}|where someone plays {}", sherlock holmes|peter pan|lady macbeth|dracula|mary poppins|robin hood|scrooge|the joker]
pets:
  leads: i need to see the vet|i'd like to register an animal|can i book a kennel|i'm worried|we've adopted one|i want to order supplies
  types:
    animal: [a kind of animal|the species of a pet, "for my {}|it's a {}", dog|kitten|rabbit|parrot|guinea pig|horse|tortoise|hamster|ferret]
    breed: [a breed|what variety an animal is, "she's a {}|a {}", labrador|border collie|siamese|french bulldog|maine coon|german shepherd|cockapoo|shetland pony]
    pet_name: [what a pet is called|the name of an animal, "called {}|his name is {}|named {}", biscuit|luna|rex|mister whiskers|bella|pepper|ziggy|coco]
    age: [how old someone is|an age, "who is {}|aged {}|she's {}", three years old|six months|twelve|eight weeks old|nearly ten|about 4 years old]
    weight: [a weight|how heavy something is, "weighing {}|about {}", twenty kilos|9 pounds|five hundred grams|two stone|30 kg|fourteen ounces]
courses:
  leads: i'd like to enrol|do you run classes|i want to sign up|i'm interested in learning|is there a group|can i join
  types:
    subject: [a subject of study|an academic field, "in {}|for {}|to study {}", chemistry|creative writing|economics|art history|computer science|algebra|psychology|accounting]
    activity: [a sport or hobby|a leisure activity, "for {}|to do {}|and maybe {}", swimming|pottery|yoga|rock climbing|salsa dancing|chess|five a side football|photography|tennis]
    level: [a level of ability|how advanced something is, "at {} level|for {}|i'm {}", beginner|intermediate|advanced|complete novices|expert|grade five|entry]
    mode: [how a service is delivered|the format, "{}|taught {}|preferably {}", online|in person|one to one|by video call|in a small group|self paced|over the phone]
    times: [when something is open or running|the days and hours of a service, "that runs {}|if you're {}|one that's {}", on saturdays|open late|open on sundays|in the evenings|after school|open 24 hours|before 8 am|every day|during the holidays|open now]
    instrument: [a musical instrument|what someone plays, "on the {}|for {}|i play {}", piano|violin|electric guitar|drums|cello|saxophone|flute]
council:
  leads: i want to report something|i'm a resident|who do i talk to|i need to apply|can someone come out|i'd like to complain
  types:
    issue: [a problem to report|a public nuisance, "about {}|there's {}", a pothole|fly tipping|a broken street light|graffiti|noisy neighbours|a missed bin collection|an abandoned car|a blocked drain|rats]
    permit: [a permit or licence|an official authorisation, "for a {}|to renew my {}", parking permit|blue badge|fishing licence|building permit|bus pass|work visa|marriage licence]
    benefit: [a welfare payment|a government benefit, "for {}|about my {}", housing benefit|child support|the state pension|food stamps|universal credit|disability allowance|unemployment]
    landmark: [a nearby landmark|a public place, "outside the {}|next to the {}|opposite the {}", library|primary school|post office|leisure centre|church|bus stop|town hall|playground]
    nationality: [a nationality|which country someone is from, "i'm {}|as a {} citizen", irish|nigerian|american|brazilian|filipino|ukrainian|new zealand]
florist:
  leads: i'd like to send something|can i place an order|i need a gift|we're planning a party|can you make something up|i want a delivery
  types:
    plant: [a flower or plant|a botanical variety, "with {}|some {}|a bunch of {}", red roses|tulips|lilies|sunflowers|orchids|lavender|peonies|ferns]
    occasion: [an occasion or celebration|the event that something is for, "for {}|it's for {}", a birthday|our anniversary|a funeral|mother's day|a graduation|christmas|a baby shower|her retirement]
    message: [the words of a message|what a note should say, "saying {}|the card should read {}", get well soon|happy birthday mum|with love from all of us|congratulations on the new job|thinking of you|sorry for your loss]
    quantity: [how many are wanted|an amount or count, "make it {}|just {} of them|i need {}", a dozen|three|two boxes|twenty five|half a dozen|a couple|6]
    allergy: [an allergy or intolerance|a substance to avoid, "she's allergic to {}|no {}|without {}", pollen|peanuts|latex|dairy|gluten|perfume|shellfish]
