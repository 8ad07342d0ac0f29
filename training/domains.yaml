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
hotels:
  leads: i need somewhere to stay|are there any hotels|can you find me a room|which places have space|i'm after a guest house|where can we spend the night
  types:
    room: [a kind of room|the type of accommodation, "with a {}|a {} for two nights|that has a {} free", double|twin room|junior suite|family room|single|penthouse|studio apartment|dormitory bed|king deluxe|cabin]
    brand: [the name of a hotel or chain|which hotel, "like the {}|at the {}|is the {} full|a {} or similar", hilton|premier inn|holiday inn express|grand plaza|marriott|old mill lodge|best western|ritz carlton|seaview house|motel 6|ibis|kings arms]
    facility: [something that is provided for guests|a service available on site, "with {}|that offers {}|where there is {}|that has {} included", a heated pool|free breakfast|room service|an airport shuttle|a sauna|late checkout|laundry|a lift|secure parking|babysitting|step free access|a gym]
    standard: [how good a hotel is said to be|a grade or review score, "a {} one|that is {}|something {}", five star|top rated|three stars or more|well reviewed|highly recommended|decent|award winning|at least eight out of ten|the best]
    setting: [where something is in relation to landmarks|the surroundings, "{}|somewhere {}|ideally {}", near the station|by the sea|downtown|within two miles|close to the airport|in the old town|nearby|out in the countryside|on the lake]
    board: [which meals are included|the catering arrangement, "on {}|{}|with {}", half board|bed and breakfast|all inclusive|self catering|room only|full board]
parcels:
  leads: i want to send something|i'm waiting on a delivery|where is my parcel|can you collect a box|i need to rearrange a drop off|how much would it be
  types:
    service: [a speed or class of delivery|the shipping method, "by {}|sent {}|using {} shipping", next day|first class|express|standard|overnight|recorded delivery|sea freight|two day air|same day courier]
    carrier: [a delivery company|who is carrying it, "with {}|through {}|and {} has it", fedex|royal mail|dhl|ups|parcelforce|the postal service|evri|canada post|tnt]
    weight: [how heavy something is|a weight, "weighing {}|it's about {}|a {} box", two kilos|ten pounds|500 grams|half a ton|twelve ounces|thirty kg|under a kilo]
    contents: [what is inside a package|the goods being sent, "containing {}|it's just {}|with {} in it", documents|books|a guitar|glassware|spare parts|baby clothes|lithium batteries|wine|a painting|blood samples]
    safe_place: [where a parcel may be left|a spot at the property, "leave it {}|put it {}|it was {}", in the porch|behind the bins|with a neighbour|at reception|under the mat|in the shed|by the back door|at the locker]
    status: [the state that an order is in|what the tracking shows, "it says {}|it's been {} for days|marked as {}", out for delivery|in transit|held at customs|delivered|delayed|returned to sender|awaiting collection|lost]
railway:
  leads: i need a train|what services are running|can i change my journey|is there a connection|i'd like a ticket|when is the next one
  types:
    fare: [a kind of ticket|the fare type, "on an {}|with a {}|just a {}", off peak return|advance single|season ticket|day rover|anytime return|weekly pass|group saver|sleeper berth]
    operator: [a train company|who runs the service, "with {}|on {}|the {} one", amtrak|eurostar|great western|scotrail|via rail|northern|metro north|cross country|avanti]
    concession: [a reason for a discount|a card or status that lowers the price, "with my {}|using a {}|i have a {}", senior railcard|student card|disabled pass|forces discount|family railcard|staff pass|veterans card]
    departure: [roughly when to travel|a part of the day, "leaving {}|that runs {}|getting in {}", after six|before noon|late at night|early tomorrow|around rush hour|by 9 am|past midnight|mid morning|all night]
    disruption: [why a service is late or cancelled|the cause of a delay, "because of {}|given the {}|despite the {}", engineering works|a signal failure|strike|flooding|leaves on the line|staff shortages|a broken down train|high winds]
gym:
  leads: i'm thinking of joining|what do you run|can i book a session|i want to get fit|is there a club|which branches do it
  types:
    activity: [a sport or exercise class|a physical activity, "for {}|to do some {}|a {} class|where i can play {}", yoga|spinning|pilates|kick boxing|badminton|aqua aerobics|circuit training|five a side|zumba|rock climbing|squash]
    level: [how skilled someone is|a level of difficulty, "for {}|at {} level|a {} group", beginners|advanced|intermediate|complete novices|competition|improvers|easy|expert]
    membership: [a membership tier|the name of a package, "on {}|with the {} membership|as a {} member", off peak|platinum|corporate|junior|day pass|joint|swim only|all access]
    goal: [what someone hopes to achieve|an aim, "to {}|so i can {}|because i want to {}", lose weight|build muscle|run a marathon|get my strength back|tone up|improve my balance|meet people|lower my blood pressure]
    hours: [the times at which a business can be visited|how early or late it runs, "that's {}|which stays {}|is it {}", open 24 hours|open until ten|open on sundays|open before work|open late|closed on holidays|still open now|open from 6 am]
    kit: [a piece of exercise equipment|apparatus, "with {}|that has {}|to use the {}", treadmills|free weights|rowing machine|squat racks|kettlebells|cross trainer|punch bags]
salon:
  leads: i'd like to book in|can you fit me in|i want a change|do you have anyone free|how much is it|i came in last week
  types:
    treatment: [a beauty treatment|what the client is having done, "for a {}|to get {}|and a {} too", cut and blow dry|highlights|manicure|deep tissue massage|facial|beard trim|perm|eyebrow threading|spray tan|leg wax]
    stylist: [the name of a member of staff|who does the work, "with {}|if {} is in|and {} did it", marco|jasmine|aisha|mr lee|chantelle|danny|olga|priya k|big tony]
    shade: [a hair or nail colour|a tint, "in {}|going {}|a {} shade", ash blonde|auburn|jet black|chestnut|coral pink|platinum|burgundy|nude]
    look: [a style or fashion|the look that is wanted, "something {}|a {} style|keep it {}", retro|natural|edgy|layered|classic|bohemian|short and spiky|french|glamorous|korean]
    occasion: [an event that someone is preparing for|a celebration, "for my {}|before the {}|it's for a {}", wedding|graduation|job interview|prom|fortieth birthday|christmas party|photo shoot|anniversary]
home repairs:
  leads: i need somebody to come out|we've got a problem|can you send someone|i'd like an estimate|who do you recommend|it needs fixing
  types:
    trade: [a kind of tradesperson|a skilled occupation, "get me a {}|probably a {}|is your {} free", plumber|electrician|locksmith|roofer|gas engineer|carpenter|plasterer|glazier|chimney sweep|pest controller]
    room: [a part of a house|where in the home, "in the {}|it's the {}|up in the {}", kitchen|loft|downstairs toilet|basement|master bedroom|hallway|conservatory|utility room|back garden|en suite]
    fixture: [a fitting in a building|the thing that is broken, "with the {}|the {} has gone|to replace a {}", boiler|mixer tap|fuse box|radiator|gutter|sash window|thermostat|front door lock|shower pump|water heater]
    damage: [a sign of damage|what has gone wrong, "there's {}|we've got {}|because of {}", a slow leak|black mould|a big crack|no hot water|a smell of gas|damp|rust|a blockage|sparks|dry rot]
    reputation: [how well thought of someone is|what customers say of them, "someone {}|a {} firm|who is {}", reliable|with good reviews|five star|trusted|highest rated|reputable|well regarded|popular]
    budget: [how costly something may be|a level of spending, "something {}|at a {} rate|nothing {}", inexpensive|fair|too pricey|mid range|rock bottom|under a hundred|high end|economical|dear]
appliances:
  leads: i bought it from you|i'm shopping for a new one|it's stopped working|what would you suggest|do you stock any|i'm ringing about my order
  types:
    appliance: [a household machine|the kind of product, "a {}|it's the {}|for my {}", washing machine|fridge freezer|dishwasher|tumble dryer|microwave|air fryer|vacuum cleaner|range cooker|dehumidifier|kettle]
    maker: [a manufacturer|the brand, "by {}|a {} one|made by {}", bosch|whirlpool|dyson|miele|hotpoint|lg|kenmore|electrolux|kitchenaid|beko]
    capacity: [how much something holds|a size or volume, "a {} one|that takes {}|holding {}", nine kilo|300 litres|twelve place settings|two quarts|20 cubic feet|extra large|slimline]
    efficiency: [an energy grade|how economical a machine is to run, "rated {}|that's {}|an {} model", a plus|energy star|class b|low energy|triple a|eco]
    age: [how old something is|time since it was made, "it's {}|only {}|one that's {}", three years old|brand new|six months old|second hand|about ten years old|from 2015|ancient|refurbished]
    part: [a spare part|a component, "i need a new {}|the {} snapped|with the {}", door seal|drum bearing|filter|heating element|drain hose|control board|hinge|drive belt]
furniture:
  leads: i'm doing up the house|do you sell|i saw it online|i want to order|show me|have you got
  types:
    piece: [an item of furniture|what is being bought, "a {}|the {}|a matching {}", corner sofa|dining table|wardrobe|bunk bed|bookcase|chest of drawers|armchair|standing desk|coffee table|bar stool]
    material: [what something is made of|a fabric or a kind of wood, "in {}|made of {}|a {} one", solid oak|leather|velvet|walnut|brushed steel|rattan|marble|pine|linen|tempered glass]
    style: [a school or period of design|a national or historical style, "something {}|in a {} style|a {} looking one", scandinavian|art deco|victorian|rustic|japanese|mid century modern|industrial|moroccan|minimalist|french country]
    dimensions: [a measurement|how long or wide something is, "about {}|no more than {}|that's {}", six feet long|two metres wide|80 by 120|thirty inches high|king size|a metre deep]
    range: [the name of a product line|a collection, "from the {} range|it's called {}|the {} collection", hampton|malmo|urban loft|camden|willow creek|billy|heritage|nova]
bookshop:
  leads: i'm trying to find a book|can you order one|do you have anything|what would you recommend|i'd like to reserve a copy|is there something
  types:
    title: [the name of a book|what a work is called, "called {}|a copy of {}|like {}|is {} in", pride and prejudice|the hobbit|war and peace|gone girl|a brief history of time|dune|to kill a mockingbird|the very hungry caterpillar|beloved|of mice and men|life of pi]
    author: [who wrote a book|a writer, "by {}|a {} novel|written by {}|that {} wrote", agatha christie|stephen king|toni morrison|dickens|j k rowling|haruki murakami|zadie smith|tolkien|margaret atwood|chinua achebe]
    genre: [a category of writing|the kind of story, "some {}|a good {}|in {}|any {} books", science fiction|thriller|romance|poetry|true crime|biography|self help|fantasy|historical fiction|horror]
    subject: [what a work is about|a topic or storyline, "about {}|on {}|where {}", the roman empire|a boy who finds a dragon|bee keeping|two sisters during the war|climate change|a detective loses his memory|grief|pirates|a family moving west]
    published: [when a work came out|a year or decade, "from {}|published in {}|that came out {}", 1984|the nineties|last year|the 1950s|2011|the past five years|the nineteenth century]
    binding: [a format or edition|the physical form, "in {}|as an {}|the {} version", paperback|hardback|audiobook|large print|e book|first edition|braille]
    readers: [who something is suitable for|an age group, "for {}|suitable for {}|aimed at {}", toddlers|teenagers|young adults|ages eight and up|grown ups|early readers|the whole family]
television:
  leads: i'm calling about my subscription|i can't find it on the box|how do i watch|i want to add something|what's on|can i record
  types:
    channel: [a television channel or streaming service|a broadcaster, "on {}|i've lost {}|to get {}", espn|bbc one|netflix|discovery|sky sports|hbo|cartoon network|channel 4|disney plus|cnn]
    programme: [the name of a show|a series, "to see {}|the new season of {}|when {} is on", coronation street|game of thrones|match of the day|jeopardy|the simpsons|planet earth|breaking bad|sesame street|the late show]
    picture: [a picture or sound quality|a display format, "in {}|with {}|the {} version", high definition|4k|surround sound|hdr|standard def|widescreen|dolby atmos]
    language: [a language|what something is spoken or subtitled in, "in {}|with {} subtitles|dubbed into {}", spanish|hindi|mandarin|polish|welsh|arabic|portuguese|sign language]
    team: [a sports team|a club that someone follows, "the {} game|when {} play|for {} matches", arsenal|lakers|green bay packers|red sox|real madrid|all blacks|maple leafs|celtic]
video games:
  leads: i can't log in|i want a present for my son|is there a game|i was charged twice|what's new|my download failed
  types:
    console: [a gaming platform|the system that it runs on, "on {}|for the {}|the {} edition", playstation five|xbox|nintendo switch|pc|steam deck|android|ps4|mac]
    game: [the title of a game|which game, "in {}|i bought {}|something like {}", minecraft|call of duty|fortnite|mario kart|the sims|elden ring|fifa 23|animal crossing|grand theft auto]
    certificate: [an age classification|an official content rating, "rated {}|nothing above {}|a {} title", e for everyone|teen|mature|pegi 12|eighteen plus|unrated|pegi seven]
    mode: [a way of playing|a game mode, "with {}|in {}|that supports {}", multiplayer|split screen|story mode|online co op|offline play|virtual reality|cross play]
    character: [a fictional character|a hero or villain, "with {} in it|where you play {}|featuring {}", spider man|lara croft|pikachu|sonic|master chief|princess peach|batman|link]
    acclaim: [what reviewers thought of something|an opinion of its quality, "that's {}|a {} one|which was {}", critically acclaimed|really good|a must have|mediocre|rated nine out of ten|best selling|terrible|a fan favourite]
legal advice:
  leads: i need a solicitor|i'd like some advice|who handles this|i've had a letter|can someone represent me|i want to know where i stand
  types:
    matter: [an area of law|the kind of case, "about a {}|for {}|it's a {} matter", divorce|personal injury|probate|unfair dismissal|boundary dispute|child custody|conveyancing|bankruptcy|medical negligence]
    document: [an official paper|a legal document, "about my {}|to draw up a {}|they sent a {}", will|power of attorney|tenancy agreement|summons|eviction notice|title deed|contract of employment|affidavit]
    opponent: [the other party in a dispute|who someone is up against, "against my {}|with the {}|it's my {}", landlord|former employer|business partner|next door neighbour|ex wife|insurer|builder|tenant]
    court: [a court or tribunal|where a case is heard, "at the {}|before the {}|going to {}", county court|employment tribunal|small claims|high court|magistrates|court of appeal|family court]
    fee: [how a service is charged for|a fee arrangement, "on {}|for a {}|do you do {}", no win no fee|fixed fee|legal aid|an hourly rate|pro bono|retainer]
tax office:
  leads: i'm filling in my return|i think i've overpaid|i got a notice|i need to update my record|can you explain something|i'm due a refund
  types:
    tax: [a kind of tax|which levy, "about {}|for my {}|on {}", income tax|vat|capital gains|property tax|stamp duty|national insurance|sales tax|inheritance tax]
    form: [the name or number of a form|paperwork to file, "on the {}|i need a {}|with my {}", w two|p forty five|1099|self assessment|schedule c|p60|ten forty|sa 302]
    period: [a tax year or accounting period|which period, "for {}|covering {}|back in {}", last year|2022|the second quarter|the year ending april|twenty nineteen|this financial year]
    status: [someone's working or marital status|a personal circumstance, "i'm {}|now that i'm {}|as i'm {}", self employed|retired|married|a sole trader|widowed|unemployed|living abroad|a full time student]
    deduction: [an expense that can be claimed|a relief or allowance, "to claim {}|including {}|and {}", mileage|childcare costs|home office expenses|mortgage interest|charitable donations|marriage allowance|union dues]
investments:
  leads: i'd like to move some money|i'm reviewing my pension|what do you offer|i want to buy in|how is it performing|can i switch
  types:
    asset: [a kind of investment|an asset class, "into {}|out of {}|some {}", government bonds|index funds|gold|shares|real estate|cash|commodities|bitcoin|mutual funds]
    wrapper: [a kind of savings account or plan|a tax wrapper, "in my {}|through a {}|from the {}", roth ira|isa|401 k|workplace pension|trust|college fund|annuity|sipp]
    risk: [how risky something is|an appetite for risk, "something {}|a {} approach|i'm fairly {}", cautious|low risk|aggressive|balanced|very safe|speculative|adventurous]
    sector: [an industry|a part of the economy, "in {}|{} stocks|avoiding {}", technology|health care|oil and gas|renewables|banking|mining|tobacco|consumer goods]
    market: [a region of the world|a geographical market, "{} funds|focused on {}|mostly {}", european|asia|emerging markets|north american|japanese|latin america|global]
    horizon: [how long money is put away|a length of time, "over {}|for {}|locked in for {}", five years|the long term|a decade|six months|the short term|thirty years]
holidays:
  leads: we fancy getting away|i'm planning a trip|what deals have you got|where could we go|find us something|we'd like to book
  types:
    trip: [a kind of holiday|the sort of break, "a {}|on a {}|maybe a {}", cruise|city break|safari|ski trip|beach holiday|coach tour|road trip|spa weekend|camping trip]
    party: [who is coming along|the people in a group, "for {}|with {}|it's {}", two adults|the kids|my parents|a group of ten|just me|a couple|the grandchildren|six friends]
    season: [a time of year|when to go, "in {}|over {}|around {}", the summer|easter|half term|early spring|christmas|late september|the rainy season]
    atmosphere: [the mood or character of a place|what somewhere feels like, "somewhere {}|a {} resort|nothing too {}", quiet|romantic|lively|family friendly|remote|touristy|laid back|posh|cosy]
    sight: [a landmark or attraction|something to visit, "to see {}|near {}|taking in {}", the pyramids|niagara falls|the northern lights|disneyland|the great wall|machu picchu|the louvre|the grand canyon]
    spend: [how much a trip should cost|a price bracket, "something {}|on a {} budget|we want {}", cheap and cheerful|tight|luxury|less than a thousand|good value|moderate|bargain|no expense spared]
removals:
  leads: we're moving house|i need a quote|can you store some things|i need a man with a van|when could you do it|it's a small job
  types:
    home: [a kind of dwelling|the size or type of a property, "from a {}|into a {}|it's a {}", two bed flat|bungalow|terraced house|studio|farmhouse|third floor apartment|four bedroom detached]
    bulky: [a large or awkward object|something heavy to carry, "including a {}|there's a {}|and the {}", piano|pool table|fish tank|safe|hot tub|grandfather clock|ride on mower|double mattress]
    extra: [an optional service|additional help, "with {}|plus {}|and we'd like {}", packing|dismantling|storage|boxes supplied|end of tenancy cleaning|insurance|rubbish removal]
    access: [a difficulty in reaching a place|an obstacle, "but there's {}|mind the {}|it has {}", no lift|a narrow lane|spiral staircase|permit parking|a low bridge|steep steps|a gated entrance]
    distance: [how far apart places are|a distance, "about {}|it's {}|going {}", ten miles|just round the corner|200 kilometres|two hours away|across town|a few blocks]
garden centre:
  leads: i'm planting a border|what would grow here|do you have any in|something is killing them|can you deliver|i need some advice
  types:
    plant: [a plant or tree|what is being grown, "some {}|for my {}|a few {}", lavender|tomatoes|japanese maple|hydrangeas|box hedging|apple trees|ferns|clematis|tulip bulbs|bamboo]
    pest: [a pest or plant disease|what is attacking something, "against {}|they've got {}|to get rid of {}", slugs|greenfly|blight|powdery mildew|moles|vine weevil|bindweed|black spot]
    conditions: [the light or soil of a site|growing conditions, "for {}|in {}|that copes with {}", full sun|deep shade|clay soil|a windy spot|frost|boggy ground|drought]
    tool: [a garden tool|an implement, "and a {}|with a {}|i need a new {}", spade|hedge trimmer|wheelbarrow|watering can|pair of secateurs|lawn mower|rake|hose reel]
    quantity: [how much of something|an amount with its unit, "{}|about {}|make it {}", three bags|a dozen|two trays|fifty litres|a pallet|half a ton|six pots]
optician:
  leads: i need new glasses|i'm due a test|can i reorder|they don't feel right|what are my options|i'd like to come in
  types:
    lens: [a kind of lens|what corrects the sight, "with {}|i wear {}|to try {}", varifocals|daily disposables|bifocals|single vision|toric contacts|reading lenses]
    coating: [a finish or treatment on a product|an added protection, "with {}|and {}|plus {}", anti glare|scratch resistance|a blue light filter|uv protection|a tint|polarising]
    designer: [a fashion label|a designer brand, "by {}|the {} frames|some {}", ray ban|gucci|oakley|tom ford|prada|hugo boss|calvin klein]
    condition: [a medical condition|a diagnosis, "i have {}|because of my {}|they found {}", astigmatism|glaucoma|cataracts|dry eyes|diabetes|a lazy eye|macular degeneration]
    shape: [the shape of something|an outline, "{} ones|something {}|in a {} frame", round|rectangular|cat eye|oval|aviator|square|rimless]
childcare:
  leads: i'm looking for a place for my daughter|do you have spaces|we need some cover|what do you charge|can we visit|which ones are good
  types:
    provider: [a kind of childcare|who looks after a child, "a {}|at a {}|with a {}", nursery|childminder|after school club|nanny|holiday camp|preschool|au pair]
    age: [how old a child is|an age, "for a {}|she's {}|he'll be {}", two year old|eighteen months|newborn|nearly five|seven|six weeks old]
    sessions: [which days or hours are wanted|a weekly pattern, "{}|just {}|for {}", full time|mornings only|three days a week|mondays and fridays|term time|until six|weekends]
    allergy: [something that a person cannot eat or touch|an allergen, "she's allergic to {}|with no {}|he reacts to {}", peanuts|dairy|gluten|eggs|bee stings|shellfish|penicillin|latex]
    approach: [a teaching method or tradition|an ethos, "a {} one|that is {}|following {}", montessori|bilingual|forest school|catholic|play based|steiner|jewish]
    inspection: [an official grade|how inspectors judged it, "rated {}|an {} one|at least {}", outstanding|good|excellent|four stars|above average|top marks]
charity:
  leads: i'd like to help|i'm a supporter|i saw your advert|can i change my gift|how do i get involved|we raised some money
  types:
    cause: [a good cause|what money is raised for, "for {}|towards {}|to support {}", cancer research|homeless people|clean water|the earthquake victims|animal rescue|refugees|mental health|guide dogs]
    fundraiser: [a fundraising event|an organised activity, "through a {}|by doing a {}|at our {}", bake sale|sponsored walk|skydive|raffle|quiz night|fun run|car wash|silent auction]
    method: [a way of paying|a payment method, "by {}|with {}|via {}", direct debit|cheque|paypal|bank transfer|credit card|standing order|apple pay|cash]
    goods: [things that are given away|donated items, "to drop off {}|with some {}|i have {}", winter coats|tinned food|old toys|blankets|furniture|bric a brac|spectacles]
    contact: [a way of being contacted|a communication channel, "only by {}|stop the {}|reach me by {}", email|post|text message|phone calls|newsletter|whatsapp]
roadside rescue:
  leads: i've broken down|we're stuck|i need a tow|can you send a patrol|how long will you be|it just happened
  types:
    road: [the name or number of a road|a highway, "on the {}|just off {}|along {}", m25|interstate 80|a1|route 66|north circular|pacific coast highway|ring road|i 95]
    heading: [a direction of travel|a compass direction, "{}|going {}|on the {} side", northbound|south|clockwise|westbound|towards the city|east]
    trouble: [a mechanical failure|why a vehicle has stopped, "with {}|it's {}|i've got {}", a flat tyre|a dead battery|smoke from the engine|no fuel|the keys locked in|a snapped clutch cable|a blown gasket]
    vehicle: [a kind of vehicle|what is being driven, "in a {}|it's a {}|towing a {}", motorbike|camper van|lorry|caravan|minibus|horse box|scooter|estate car]
    weather: [the weather|conditions outside, "and it's {}|in the {}|with all this {}", pouring with rain|snow|fog|freezing|boiling hot|ice|blowing a gale]
    landmark: [a nearby point that helps to find someone|a visible feature, "by the {}|opposite a {}|just past the {}", petrol station|toll booth|church|footbridge|roundabout|service area|water tower]
printing:
  leads: i need some printed|can you do a run|i've sent the artwork|what would it cost|we want to reorder|how fast can you do them
  types:
    product: [a printed product|what is being made, "some {}|five hundred {}|for our {}", business cards|flyers|posters|wedding invitations|banners|brochures|stickers|t shirts|calendars]
    size: [a paper size|a standard format, "in {}|at {}|{} ones", a4|letter size|a five|eight by ten|postcard size|tabloid]
    finish: [a surface texture|how something is finished, "in {}|with a {} finish|{}", gloss|matt|laminated|embossed|satin|gold foil|spiral bound]
    file: [a computer file format|a kind of file, "as a {}|from a {}|it's a {}", pdf|jpeg|word document|photoshop file|png|spreadsheet]
    typeface: [the name of a font|lettering, "in {}|using {}|set in {}", helvetica|times new roman|comic sans|garamond|bold italics|arial]
    deadline: [when something must be ready|a time limit, "{}|we need them {}|done {}", by friday|before the weekend|within 48 hours|today|no later than noon|by the end of the month]
jeweller:
  leads: i'm after a gift|can you value something|i'd like it altered|what do you have|i saw one in the window|could you make one
  types:
    jewel: [a piece of jewellery|an ornament that is worn, "a {}|some {}|for a {}", necklace|engagement ring|earrings|bracelet|cufflinks|brooch|locket|wrist watch]
    stone: [a gemstone|a precious stone, "with {}|set with a {}|a {} one", diamonds|sapphire|emerald|pearls|ruby|opal|amethyst|cubic zirconia]
    metal: [a precious metal|what it is cast in, "in {}|a {} one|plated with {}", white gold|sterling silver|platinum|eighteen carat|rose gold|titanium]
    recipient: [who a gift is for|the person receiving it, "for my {}|to give my {}|it's for a {}", girlfriend|mum|best friend|goddaughter|husband|colleague|bridesmaid]
    inscription: [words to be engraved|a message, "saying {}|engraved with {}|with the words {}", forever yours|happy birthday dad|with all my love|class of 2020|to the moon and back|always]
    price: [how dear something is|a level of price, "something {}|a {} one|not too {}", modest|expensive|cheaper|under five hundred|extravagant|low priced|costly|on sale]
music shop:
  leads: i'm learning to play|do you stock it|i'm looking for a record|can you recommend something|do you give lessons|i heard it on the radio
  types:
    instrument: [a musical instrument|what someone plays, "on the {}|for {}|a second hand {}", violin|electric guitar|drums|clarinet|keyboard|ukulele|cello|tenor sax]
    music: [a style of music|a musical tradition, "some {}|mostly {}|a {} album", jazz|heavy metal|country|baroque|hip hop|reggae|irish folk|blues|k pop|cuban]
    performer: [a singer or band|who performs it, "by {}|anything with {}|the {} version", the beatles|adele|miles davis|taylor swift|pink floyd|bob marley|dolly parton|queen|yo yo ma]
    song: [the name of a song or piece|a track, "called {}|to play {}|with {} on it", yesterday|bohemian rhapsody|moonlight sonata|over the rainbow|let it go|hotel california|take five|my way]
    era: [a period in history|a decade or year, "from the {}|{} stuff|recorded in {}", sixties|1975|eighties|early 2000s|nineteen twenties|1990s]
    medium: [what a recording is sold on|a storage medium, "on {}|as {}|the {}", vinyl|cd|cassette|a download|sheet music|box set]
venues:
  leads: we're organising a do|i need to hire somewhere|are there any halls|what places could take us|can you suggest a spot|where could we hold it
  types:
    function: [a kind of gathering|the event being held, "for a {}|to host our {}|it's a {}", wedding reception|conference|wake|retirement party|product launch|baby shower|bar mitzvah|school reunion]
    venue: [the name of a venue|a named building or business, "like {}|at {}|is {} free|how far is {}", the old barn|riverside pavilion|oakwood manor|studio 54|st marys hall|the glass house|murphys|blue lagoon|casa bonita|the rose and crown]
    provision: [something that a venue lays on|what is available there, "with {}|that has {}|that allows {}|where we can get {}", a dance floor|a projector|outdoor space|a licensed bar|wheelchair ramps|live music|fireworks|a cloakroom|valet parking|a private room|free wifi]
    guests: [how many people will come|a head count, "for {}|seating {}|with about {}", eighty guests|200 people|a dozen|fifty or so|a small group|three hundred delegates]
    dress: [what people should wear|a dress code, "it's {}|a {} affair|and guests come in {}", black tie|casual|fancy dress|smart casual|formal|white suits]
    closing: [how late something goes on|the times when it may be used, "{}|that we can have {}|going on {}", until midnight|all day|till 2 am|after eleven|from noon|through the night|on a sunday evening]
alarms:
  leads: my alarm went off|i'd like a system fitted|it keeps beeping|can you check the log|we've had a scare|i need an engineer
  types:
    sensor: [a detector or security device|a part of an alarm, "the {}|with a {}|on the {}", smoke detector|motion sensor|door contact|keypad|video doorbell|panic button|siren|cctv camera]
    premises: [a kind of building|the place being protected, "at the {}|for our {}|in my {}", warehouse|corner shop|holiday cottage|office|school|lock up|surgery|factory]
    trigger: [what set something off|a cause, "because of {}|it was {}|after {}", the cat|a power cut|burnt toast|an intruder|a spider|steam from the shower|a low battery]
    action: [what the caller wants done|a requested action, "please {}|can you {}|i want to {}", reset it|call the police|change the code|cancel the callout|silence it|add a keyholder|send the footage]
    responder: [an emergency service|who attends, "and the {} came|don't send the {}|i've rung the {}", fire brigade|police|ambulance|security guard|paramedics|coastguard]
visas:
  leads: i'm applying from abroad|i want to extend my stay|what do i need|has there been a decision|i've got an appointment|can i travel
  types:
    permit: [a kind of visa or permit|an immigration status, "for a {}|on a {}|to get {}", student visa|green card|work permit|tourist visa|indefinite leave|h one b|citizenship|transit visa]
    nationality: [the country that someone belongs to|a nationality, "i'm {}|as a {} citizen|with a {} passport", nigerian|brazilian|indian|canadian|filipino|ukrainian|south african|vietnamese|greek|lebanese]
    purpose: [the reason for a journey|why someone is coming, "to {}|in order to {}|so i can {}", study|visit my sister|attend a conference|get married|start a business|have surgery|join my husband]
    evidence: [a document that proves something|supporting papers, "with my {}|do you need a {}|i sent the {}", birth certificate|bank statements|sponsor letter|police check|marriage licence|degree certificate|utility bill]
    occupation: [what someone does for a living|a job, "as a {}|i'm a {}|working as an {}", nurse|software engineer|chef|fruit picker|architect|teacher|welder|accountant]
payroll:
  leads: my pay looks wrong|i work in the leeds office|i need to book time off|who do i speak to|i'm a new starter|can you check my record
  types:
    leave: [a kind of absence from work|a type of leave, "about {}|i was on {}|to take {}", maternity leave|sick leave|annual leave|jury service|unpaid leave|a sabbatical|bereavement leave]
    department: [a part of an organisation|a team or division, "in {}|from {}|moving to {}", accounts|human resources|the warehouse|marketing|customer service|legal|research and development|it support]
    earning: [a part of someone's pay|an addition to wages, "my {} is missing|including {}|about the {}", overtime|bonus|commission|holiday pay|night allowance|back pay|tips|expenses]
    shift: [a working pattern|when someone works, "on {}|i do {}|switching to {}", nights|the early shift|weekends|four on four off|part time|nine to five|split shifts]
    manager: [the name of someone's boss|a supervisor, "under {}|and {} approved it|i report to {}", sandra|mr okafor|dave wilkins|mei ling|doctor rossi|helen park]
    perk: [an employee benefit|something that comes with a job, "and the {}|to join the {}|with {}", company car|dental plan|cycle to work scheme|share options|gym discount|health insurance]
farm supplies:
  leads: i need to place an order|what's the price today|we're running low|can the rep call in|have you any left|put it on the account
  types:
    livestock: [a farm animal|which animals are kept, "for the {}|we keep {}|suitable for {}", dairy cows|sheep|laying hens|pigs|calves|goats|horses|turkeys]
    crop: [a crop|what is grown in a field, "for the {}|on {}|we're sowing {}", winter wheat|barley|soybeans|potatoes|maize|oilseed rape|sugar beet|alfalfa]
    supply: [a farming product|a consumable, "some {}|more {}|a load of {}", fertiliser|hay|weedkiller|fence posts|red diesel|mineral licks|baler twine|wormer]
    machine: [a piece of machinery|heavy equipment, "for the {}|with a {}|parts for a {}", tractor|combine harvester|quad bike|plough|milking parlour|sprayer|forklift]
    area: [an area of land|how big a plot is, "across {}|enough for {}|on {}", forty acres|ten hectares|two fields|half an acre|500 square metres]
    certification: [a standard that produce meets|how something was produced, "it must be {}|the {} kind|only {}", organic|free range|gm free|grass fed|fair trade|locally grown|halal]
bicycles:
  leads: i want a new bike|can you service mine|have you got one|what do you advise|i'm getting back into it|is it in stock
  types:
    bike: [a kind of bicycle|the type of machine, "a {}|like a {}|maybe a {}", mountain bike|folding bike|tandem|road racer|e bike|bmx|hybrid|cargo bike]
    use: [what something will be used for|an intended use, "for {}|mainly {}|good for {}", commuting|long distance touring|the school run|racing|riding off road|shopping|triathlons]
    quality: [a describing word for a product|a property that is wanted, "something {}|a really {} one|it has to be {}", lightweight|sturdy|comfortable|fast|waterproof|compact|easy to maintain|quiet]
    accessory: [an add on|something sold to go with it, "with a {}|and {}|throw in a {}", helmet|mudguards|basket|d lock|panniers|bell|pump|front light]
    frame: [a size that fits a person|a clothing or frame size, "in a {}|size {}|a {} frame", medium|54 centimetre|extra small|nineteen inch|large|junior]
    shop: [the name of a shop|a retailer, "from {}|i got it at {}|is {} cheaper|where is the nearest {}", halfords|walmart|decathlon|pedal power|joes cycles|target|evans|two wheels good|rei]
