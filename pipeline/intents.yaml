# The built-in intents. The examples are model-written.
payment:
  description: make a payment
  examples: [i want to pay my bill, can i make a payment, i'd like to settle what i owe, i'm ringing to pay off the balance, let me pay that now, can i pay with my debit card, put it on my credit card, i'll pay over the phone by card, i paid that yesterday, did my payment go through, i need to set up a direct debit, can i pay in instalments]
balance:
  description: check a balance
  examples: [what's my balance, how much do i owe, how much is left in my account, can you tell me what's outstanding, am i in credit, i'm after my current balance]
billing_question:
  description: ask about a bill or a charge
  examples: [why is my bill so high, i was charged twice, what is this fee for, there's a mistake on my invoice, my bill went up and i don't know why, can you explain my statement, i think i've been overcharged, when is my next bill due]
refund:
  description: get money back
  examples: [i want a refund, can i have my money back, i'm still waiting for my refund, please credit that back to me, i'd like to be reimbursed, when will the refund arrive]
cancel:
  description: cancel a service or an order
  examples: [i want to cancel, please close my account, i'd like to end my contract, cancel my order, stop my subscription, i'm leaving for another provider, i don't want to renew, i need to cancel my booking]
order_status:
  description: track an order or a delivery
  examples: [where is my order, my parcel hasn't arrived, when will it be delivered, has it shipped yet, i ordered something and it never came, can you track my package]
return_item:
  description: return or exchange an item
  examples: [i want to return this, can i exchange it for another size, it arrived damaged and i want to send it back, you sent me the wrong item, how do i get a returns label, i need a replacement]
purchase:
  description: buy something or sign up
  examples: [i'd like to place an order, i want to sign up, can i open an account, i want to buy one, i'm interested in joining, how do i become a customer]
change_plan:
  description: change a plan or package
  examples: [i want to upgrade my plan, can i switch to a cheaper tariff, i'd like to change my package, move me to the unlimited plan, i want to downgrade, can i add another line]
quote:
  description: ask for a price
  examples: [can i get a quote, how much would it cost, what are your prices, what deals do you have, could you give me an estimate]
change_details:
  description: update personal details
  examples: [i need to change my address, i've moved house, update my phone number, i have a new email address, my name has changed, i want to update my card details]
account_access:
  description: get back into an account
  examples: [i can't log in, i forgot my password, my account is locked, i need to reset my pin, the website won't let me sign in, i never got the verification code]
technical_support:
  description: report a fault
  examples: [my internet isn't working, the power is out, it keeps cutting out, the app crashes when i open it, i have no signal, my device won't turn on, there's a problem with my broadband, the boiler has broken down]
book_appointment:
  description: book an appointment
  examples: [i'd like to book an appointment, can you send someone out, do you have any slots this week, i need to see someone, i want to make a reservation, can i schedule a visit]
change_appointment:
  description: move an appointment or a booking
  examples: [i need to move my appointment, can we reschedule, i can't make it that day, i want to change my booking, could we do another time, change the delivery date]
lost_card:
  description: report a lost or stolen card
  examples: [i lost my card, my wallet was stolen, please block my card, i need a replacement card, the machine swallowed my card]
fraud:
  description: report fraud
  examples: [there's a transaction i didn't make, someone has used my account, i think i've been scammed, i want to report fraud, i don't recognise this payment, my account was hacked]
claim:
  description: make or follow an insurance claim
  examples: [i need to make a claim, i've had an accident, what's happening with my claim, i want to report damage to my house, is this covered by my warranty]
complaint:
  description: make a complaint
  examples: [i want to make a complaint, this service is terrible, i'm really unhappy with how i was treated, nobody ever called me back, this is unacceptable, i'd like to complain]
speak_to_person:
  description: speak to a person
  examples: [let me talk to a human, can i speak to an agent, put me through to a manager, i want a real person, operator please, get me your supervisor]
